package dev.detent.internal.binding;

import dev.detent.Action;
import dev.detent.Call;
import dev.detent.Guard;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Calls the guards and the operations of one workflow by their numbers.
 *
 * <p>All workflows share the interpreter's code, so a call of a guard or an action there has many targets. The JIT
 * compiler cannot inline such a call, and the processor predicts it badly, which costs more than the rest of a step. A
 * subclass that {@link CallSwitchGenerator} writes has a call for each target, whose receiver is a constant. So each
 * action is inlined, and so is each closure of an expression. The interpreter's logic is not in that class.
 */
public abstract class CallSwitch<S, E, C> {
    /** A workflow with more guards or operations is too large for the JIT compiler to inline them. */
    private static final int MAX_TARGETS = 128;

    /** GraalVM sets this property in a native image, which cannot define a class. */
    private static final boolean IS_NATIVE_IMAGE = System.getProperty("org.graalvm.nativeimage.imagecode") != null;

    CallSwitch() {}

    public abstract boolean test(int guard, Call<S, E, C> call) throws Exception;

    public abstract void run(int operation, Call<S, E, C> call) throws Exception;

    /** Gives each guard and each operation its number. */
    public static final class Builder<S, E, C> {
        private final Numbering guards = new Numbering();
        private final Numbering operations = new Numbering();

        public int addGuard(Guard<S, E, C> guard) {
            return guards.numberOf(guard);
        }

        public int addOperation(Action<S, E, C> operation) {
            return operations.numberOf(operation);
        }

        public boolean hasTooMany() {
            return Math.max(guards.targets.size(), operations.targets.size()) > MAX_TARGETS;
        }

        /** Returns the switch, or null if there is nothing to call, or if it is to be called directly. */
        public @Nullable CallSwitch<S, E, C> build() {
            return IS_NATIVE_IMAGE || hasTooMany() || (guards.targets.isEmpty() && operations.targets.isEmpty())
                    ? null
                    : CallSwitchGenerator.generate(guards.targets, operations.targets);
        }
    }

    private static final class Numbering {
        final List<Object> targets = new ArrayList<>();
        private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

        int numberOf(Object target) {
            return numbers.computeIfAbsent(target, first -> {
                targets.add(first);
                return targets.size() - 1;
            });
        }
    }
}
