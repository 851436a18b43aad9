package dev.detent.internal.verify.search;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.Stimulus;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.WorkflowFields;
import dev.detent.internal.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A run that a search has found, in the form that a {@link ScriptReplayer} replays: the stimuli, the starting data, and
 * the first values of the Java guards and the context fields.
 */
public record TestScript(
        List<Stimulus> stimuli, Map<String, Object> data, Map<String, Boolean> guards, Map<String, Object> context) {
    public static TestScript of(List<RunSearch.Arc> arcs, List<Table> tables, CandidateValues candidateValues) {
        TestScript script =
                new TestScript(new ArrayList<>(), new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
        Map<SearchVariable, Object> current = new HashMap<>();
        for (RunSearch.Arc arc : arcs) {
            // A script has one answer of Java for each stimulus, which is the first.
            arc.chosen().forEach((variable, value) -> {
                if (variable.occasion() <= 1) {
                    script.choose(
                            variable, value, current.put(new SearchVariable(variable.kind(), variable.name()), value));
                }
            });
            Optional.ofNullable(arc.stimulus()).ifPresent(script::add);
        }
        tables.stream().flatMap(table -> table.fields().data().stream()).forEach(field -> {
            Object value = current.get(SearchVariable.of(Expr.Origin.DATA, field.name()));
            if (LazyValuation.isGiven(field, value)) {
                script.data.putIfAbsent(
                        field.name(), value == null ? candidateValues.any(Expr.Origin.DATA, field) : value);
            }
        });
        return script;
    }

    /**
     * Records a value that was chosen for a Java guard or a context field. The first value applies from the start, and
     * each later change adds a stimulus.
     */
    private void choose(SearchVariable variable, Object value, @Nullable Object before) {
        boolean isGuard = variable.kind() == SearchVariable.Kind.GUARD;
        if ((!isGuard && variable.kind() != SearchVariable.Kind.CONTEXT)
                || value.equals(before)
                || LazyValuation.ABSENT.equals(value)) {
            return;
        }
        if (before != null) {
            stimuli.add(
                    isGuard
                            ? Stimulus.of(
                                    (Boolean) value ? Stimulus.Kind.GUARD_TRUE : Stimulus.Kind.GUARD_FALSE,
                                    variable.name(),
                                    null)
                            : Stimulus.of(Stimulus.Kind.CONTEXT, "", Map.of(variable.name(), value)));
        } else if (isGuard) {
            guards.put(variable.name(), (Boolean) value);
        } else if (!Field.NO_VALUE.equals(value)) {
            context.put(variable.name(), value);
        }
    }

    /** Appends a stimulus. Consecutive waits are merged into one, unless their sum is too long. */
    private void add(Stimulus stimulus) {
        Stimulus last = stimuli.isEmpty() ? stimulus : stimuli.get(stimuli.size() - 1);
        Duration both = last.time().withoutMonths().plus(stimulus.time().withoutMonths());
        if (!stimuli.isEmpty()
                && last.kind() == Stimulus.Kind.WAIT
                && stimulus.kind() == Stimulus.Kind.WAIT
                && Durations.fits(both)) {
            stimuli.set(stimuli.size() - 1, Stimulus.waiting(both));
        } else {
            stimuli.add(stimulus);
        }
    }

    /** Returns this script with a further stimulus at its end. */
    public TestScript followedBy(Stimulus last) {
        TestScript longer = new TestScript(new ArrayList<>(stimuli), data, guards, context);
        longer.add(last);
        return longer;
    }

    /** Returns this script with only the data fields, guards and context fields that the given workflow declares. */
    public TestScript restrictedTo(Compilation side) {
        Set<String> known = side.definition().guards().map(Name::text).collect(Collectors.toSet());
        WorkflowFields fields = side.table().fields();
        return new TestScript(
                stimuli,
                only(Field.names(fields.data()), data),
                only(known, guards),
                only(Field.names(fields.context()), context));
    }

    private static <T> Map<String, T> only(Collection<String> names, Map<String, T> values) {
        Map<String, T> kept = new LinkedHashMap<>(values);
        kept.keySet().retainAll(names);
        return Collections.unmodifiableMap(kept);
    }

    public Trace trace(String route) {
        return new Trace(
                stimuli.stream().map(Stimulus::toString).toList(),
                route,
                Collections.unmodifiableMap(data),
                Collections.unmodifiableMap(guards),
                Collections.unmodifiableMap(context),
                true);
    }
}
