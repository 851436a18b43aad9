package dev.detent.internal.assembly;

import dev.detent.internal.compile.Compilation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A workflow that has compiled, and that is linked to its Java once, when it is first needed. Not thread-safe. */
final class DeferredLinking<S, E, C> implements Supplier<CompiledWorkflow<S, E, C>> {
    private final Compilation compilation;
    private final Class<C> context;
    private final Supplier<CompiledWorkflow<S, E, C>> linker;
    private @Nullable CompiledWorkflow<S, E, C> linked;

    DeferredLinking(Compilation compilation, Class<C> context, Supplier<CompiledWorkflow<S, E, C>> linker) {
        this.compilation = compilation;
        this.context = context;
        this.linker = linker;
    }

    static <S, E, C> DeferredLinking<S, E, C> of(CompiledWorkflow<S, E, C> workflow) {
        return new DeferredLinking<>(workflow.compilation(), workflow.bindings().context(), () -> workflow);
    }

    /** Returns the same workflow, with an action that runs before it is linked. */
    DeferredLinking<S, E, C> after(Runnable action) {
        return new DeferredLinking<>(compilation, context, () -> {
            action.run();
            return get();
        });
    }

    Compilation compilation() {
        return compilation;
    }

    Class<C> context() {
        return context;
    }

    @Override
    public CompiledWorkflow<S, E, C> get() {
        if (linked == null) {
            linked = linker.get();
        }
        return linked;
    }
}
