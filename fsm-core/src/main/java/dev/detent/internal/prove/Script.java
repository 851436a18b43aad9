package dev.detent.internal.prove;

import dev.detent.internal.compile.Compilation;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.model.Durations;
import dev.detent.internal.model.Name;
import dev.detent.internal.step.Cue;
import dev.detent.internal.table.Table;
import dev.detent.internal.table.Variables;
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

/** A run that a search has found, ready to be played. */
public record Script(
        List<Cue> cues, Map<String, Object> data, Map<String, Boolean> guards, Map<String, Object> context) {
    static Script of(List<Exploration.Arc> arcs, List<Table> tables, Guesses guesses) {
        Script script =
                new Script(new ArrayList<>(), new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashMap<>());
        Map<Variable, Object> current = new HashMap<>();
        for (Exploration.Arc arc : arcs) {
            arc.chosen().forEach((variable, value) -> script.choose(variable, value, current.put(variable, value)));
            Optional.ofNullable(arc.cue()).ifPresent(script::add);
        }
        tables.stream().flatMap(table -> table.variables().data().stream()).forEach(field -> {
            Object value = current.get(Variable.of(Expr.Origin.DATA, field.name()));
            if (value == null ? field.defaultValue() == null : !Supply.ABSENT.equals(value)) {
                script.data.putIfAbsent(field.name(), value == null ? guesses.any(Expr.Origin.DATA, field) : value);
            }
        });
        return script;
    }

    /** The first value of a guard or a context field holds from the start; a later one takes a cue. */
    private void choose(Variable variable, Object value, @Nullable Object before) {
        boolean isGuard = variable.kind() == Variable.Kind.GUARD;
        if ((!isGuard && variable.kind() != Variable.Kind.CONTEXT)
                || value.equals(before)
                || Supply.ABSENT.equals(value)) {
            return;
        }
        if (before != null) {
            cues.add(
                    isGuard
                            ? Cue.of((Boolean) value ? Cue.Kind.HOLDS : Cue.Kind.FAILS, variable.name(), null)
                            : Cue.of(Cue.Kind.CONTEXT, "", Map.of(variable.name(), value)));
        } else if (isGuard) {
            guards.put(variable.name(), (Boolean) value);
        } else {
            context.put(variable.name(), value);
        }
    }

    /** Waits in a row become one. */
    private void add(Cue cue) {
        Cue last = cues.isEmpty() ? cue : cues.get(cues.size() - 1);
        Duration both = last.time().plus(cue.time());
        if (!cues.isEmpty() && last.kind() == Cue.Kind.WAIT && cue.kind() == Cue.Kind.WAIT && Durations.fits(both)) {
            cues.set(cues.size() - 1, Cue.waiting(both));
        } else {
            cues.add(cue);
        }
    }

    /** With only the values that one of two workflows knows of. */
    Script forOnly(Compilation side) {
        Set<String> known = side.definition().guards().map(Name::text).collect(Collectors.toSet());
        Variables fields = side.table().variables();
        return new Script(
                cues,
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
                cues.stream().map(Cue::toString).toList(),
                route,
                Collections.unmodifiableMap(data),
                Collections.unmodifiableMap(guards),
                Collections.unmodifiableMap(context),
                true);
    }
}
