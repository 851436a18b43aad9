package dev.detent.guice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.inject.Binder;
import com.google.inject.CreationException;
import com.google.inject.Guice;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.PrivateBinder;
import com.google.inject.Provider;
import com.google.inject.Scope;
import com.google.inject.Stage;
import com.google.inject.matcher.Matchers;
import dev.detent.Workflow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Guice's own features do to a workflow's classes. */
class GuiceConventionsTest {
    private static final Key<Workflow<String, String, Log>> WORKFLOW = new Key<>() {};

    record Log(List<Integer> counts) {}

    interface Counting {
        @WorkflowAction
        void count(Log log);
    }

    static class Counter implements Counting {
        private int count;

        @Override
        public void count(Log log) {
            log.counts().add(++count);
        }
    }

    private final Log log = new Log(new ArrayList<>());
    private final Map<Key<?>, Object> request = new HashMap<>();
    private final Scope perRequest = new Scope() {
        @Override
        @SuppressWarnings("unchecked")
        public <T> Provider<T> scope(Key<T> key, Provider<T> unscoped) {
            return () -> (T) request.computeIfAbsent(key, absent -> unscoped.get());
        }
    };

    private static Module counting() {
        return WorkflowModule.fromBuilder(
                        "w",
                        String.class,
                        String.class,
                        Log.class,
                        builder -> builder.from("A").on("e").run("count").stay())
                .using(Counting.class);
    }

    /** Fires twice in one request, and once in the next. */
    private List<Integer> counts(Stage stage, Module bindings) {
        var instance = Guice.createInjector(stage, bindings, counting())
                .getInstance(WORKFLOW)
                .start(log);
        instance.fire("e");
        instance.fire("e");
        request.clear();
        instance.fire("e");
        return log.counts();
    }

    @ParameterizedTest
    @ValueSource(strings = {"direct", "linked", "exposed"})
    void anObjectIsNotKeptPastItsScope(String binding) {
        Module scoped = binder -> {
            switch (binding) {
                case "direct" -> binder.bind(Counting.class).to(Counter.class).in(perRequest);
                case "linked" -> link(binder);
                default -> {
                    PrivateBinder inner = binder.newPrivateBinder();
                    link(inner);
                    inner.expose(Counting.class);
                }
            }
        };

        assertThat(counts(Stage.DEVELOPMENT, scoped)).containsExactly(1, 2, 1);
    }

    private void link(Binder binder) {
        binder.bind(Counting.class).to(Counter.class);
        binder.bind(Counter.class).in(perRequest);
    }

    @Test
    void anUnscopedObjectIsKeptUnderTheStrictestSettingsToo() {
        Module strict = binder -> {
            binder.requireExplicitBindings();
            binder.requireExactBindingAnnotations();
            binder.disableCircularProxies();
            binder.bind(Counting.class).to(Counter.class);
        };

        assertThat(counts(Stage.PRODUCTION, strict)).containsExactly(1, 2, 3);
    }

    @Test
    void interceptorsSeeEachCall() {
        Module intercepted = binder -> {
            binder.bind(Counting.class).to(Counter.class);
            binder.bindInterceptor(Matchers.only(Counter.class), Matchers.any(), call -> {
                log.counts().add(0);
                return call.proceed();
            });
        };

        assertThat(counts(Stage.DEVELOPMENT, intercepted)).containsExactly(0, 1, 0, 2, 0, 3);
    }

    @Test
    void anErrorNamesTheLineThatMadeTheModule() {
        assertThatThrownBy(() -> Guice.createInjector(counting()))
                .isInstanceOf(CreationException.class)
                .hasMessageContaining("counting(GuiceConventionsTest.java:")
                .hasMessageNotContainingAny("WorkflowModule.java:", "Service.java:");
    }

    static final class TwoLoaders {
        @WorkflowContext
        Log find(String id) {
            return new Log(List.of());
        }

        @WorkflowContext
        Log load(String id) {
            return find(id);
        }
    }

    @Test
    void aWorkflowHasOneLoader() {
        var module = WorkflowModule.fromBuilder(
                        "w", String.class, String.class, Log.class, builder -> builder.states("A"))
                .using(TwoLoaders.class);

        assertThatThrownBy(() -> Guice.createInjector(module))
                .hasMessageContainingAll("TwoLoaders.find", "TwoLoaders.load", "are both the loader of contexts");
    }
}
