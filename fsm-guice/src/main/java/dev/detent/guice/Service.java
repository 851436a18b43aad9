package dev.detent.guice;

import com.google.common.base.Suppliers;
import com.google.inject.Binder;
import com.google.inject.Binding;
import com.google.inject.Injector;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import com.google.inject.spi.DefaultBindingScopingVisitor;
import com.google.inject.spi.ExposedBinding;
import com.google.inject.spi.LinkedKeyBinding;
import com.google.inject.util.Providers;
import java.util.function.Supplier;

/**
 * An injected object that is fetched on first use, because the object may depend on the workflow that uses it. The
 * object is then kept, unless its scope is shorter than the workflow's life, as a request's scope is.
 */
final class Service {
    private final Class<?> type;
    private final Supplier<Provider<?>> source;

    Service(Binder binder, Class<?> type) {
        this.type = type;
        Provider<?> provider = binder.getProvider(type);
        Provider<Injector> injector = binder.getProvider(Injector.class);
        source = Suppliers.memoize(() -> {
            Binding<?> binding = injector.get().getBinding(type);
            return isScoped(binding, injector.get()) && !Scopes.isSingleton(binding)
                    ? provider
                    : Providers.of(provider.get());
        });
    }

    Class<?> type() {
        return type;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Callers have checked the class's role.
    <T> T get() {
        return (T) source.get().get();
    }

    /** Returns whether the binding has a scope, either its own or that of a binding which it links to or exposes. */
    private static boolean isScoped(Binding<?> binding, Injector injector) {
        if (binding.acceptScopingVisitor(new HasScope())) {
            return true;
        }
        if (binding instanceof ExposedBinding<?> exposed) {
            Injector inner = exposed.getPrivateElements().getInjector();
            return isScoped(inner.getBinding(binding.getKey()), inner);
        }
        return binding instanceof LinkedKeyBinding<?> link
                && isScoped(injector.getBinding(link.getLinkedKey()), injector);
    }

    private static final class HasScope extends DefaultBindingScopingVisitor<Boolean> {
        @Override
        public Boolean visitNoScoping() {
            return false;
        }

        @Override
        protected Boolean visitOther() {
            return true;
        }
    }
}
