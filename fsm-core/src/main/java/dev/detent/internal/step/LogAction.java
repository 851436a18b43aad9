package dev.detent.internal.step;

import dev.detent.Action;
import dev.detent.Call;
import dev.detent.internal.expr.Environment;
import dev.detent.internal.expr.Evaluator;
import dev.detent.internal.table.Lists;
import dev.detent.internal.table.Operation;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out the line of a {@code log}, which the {@link Reporter} writes if the step commits. It never fails. */
final class LogAction<S, E, C> implements Action<S, E, C> {
    private final String label;

    /** The condition, followed by the parts of the value. The list is empty if the condition was faulty. */
    private final List<Evaluator.Value> entries;

    LogAction(Operation log) {
        label = log.name();
        Evaluator evaluator = new Evaluator(
                name -> {
                    throw new IllegalStateException("a log cannot call Java");
                },
                Map.of(),
                Map.of());
        entries = Lists.map(log.payload(), entry -> evaluator.value(entry.value()));
    }

    @Override
    public void run(Call<S, E, C> call) throws Exception {
        StepContext<S, E, C> step = (StepContext<S, E, C>) call;
        if (!entries.isEmpty() && text(entries.subList(0, 1), step).equals(Optional.of("true"))) {
            String value = text(entries.subList(1, entries.size()), step).orElse("");
            step.macrostep().logged.add(label.isEmpty() || value.isEmpty() ? label + value : label + ": " + value);
        }
    }

    /** Returns the values one after another, or empty if one is absent or overflows. */
    private static Optional<String> text(List<Evaluator.Value> parts, Environment environment) throws Exception {
        StringBuilder text = new StringBuilder();
        try {
            for (Evaluator.Value part : parts) {
                text.append(part.evaluate(environment));
            }
        } catch (ArithmeticException noValue) {
            return Optional.empty();
        }
        return Optional.of(text.toString());
    }
}
