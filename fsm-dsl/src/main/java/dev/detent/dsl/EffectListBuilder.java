package dev.detent.dsl;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.expr.ParsedExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Collects the effects of a transition, an entry or an exit. Expressions are not parsed until the list is built. */
final class EffectListBuilder {
    private record FieldAssignment(Name field, SourceExcerpt value) {}

    /** Each function builds one effect. All the assignments of one {@code set} make a single effect. */
    private final List<BiFunction<Limits, Findings, Optional<Effect>>> effects = new ArrayList<>();

    /** The assignments of the {@code set} that the next assignment joins, or null if a new {@code set} must begin. */
    private @Nullable List<FieldAssignment> currentAssignments;

    /** The payload of the latest effect, or null if that effect cannot have one. */
    private @Nullable List<FieldAssignment> currentPayload;

    private final boolean oneSet;

    /**
     * Creates an empty list of effects.
     *
     * @param oneSet whether all assignments make one {@code set}; if false, only consecutive assignments do
     */
    EffectListBuilder(boolean oneSet) {
        this.oneSet = oneSet;
    }

    void add(Effect.Kind kind, Name name) {
        List<FieldAssignment> payload = new ArrayList<>();
        effects.add((limits, findings) -> Optional.of(new Effect(kind, name, parse(payload, limits, findings))));
        currentPayload = kind == Effect.Kind.DO ? null : payload;
        currentAssignments = oneSet ? currentAssignments : null;
    }

    /** Adds a field to the event or the message that was added last. */
    void addToPayload(String field, String expression) {
        if (currentPayload == null) {
            throw new IllegalStateException(
                    "with() must directly follow the call that raises an event or emits a message");
        }
        currentPayload.add(new FieldAssignment(CallSite.name(field), CallSite.excerpt(expression)));
    }

    private static List<Effect.Update> parse(List<FieldAssignment> entries, Limits limits, Findings findings) {
        return entries.stream()
                .flatMap(
                        entry -> ParsedExpression.parse(entry.value(), limits, findings)
                                .map(value -> new Effect.Update(entry.field(), value))
                                .stream())
                .toList();
    }

    void set(String field, String expression) {
        if (currentAssignments == null) {
            List<FieldAssignment> settings = new ArrayList<>();
            currentAssignments = settings;
            effects.add((limits, findings) -> Effect.setting(parse(settings, limits, findings)));
        }
        currentPayload = null;

        currentAssignments.add(new FieldAssignment(CallSite.name(field), CallSite.excerpt(expression)));
    }

    List<Effect> build(Limits limits, Findings findings) {
        return effects.stream()
                .flatMap(effect -> effect.apply(limits, findings).stream())
                .toList();
    }
}
