package dev.detent.internal.diagram;

import static java.util.stream.Collectors.joining;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.TaskDeclaration;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.definition.TransitionDefinitionBuilder;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.StringLiterals;
import dev.detent.internal.time.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a diagram whose pseudostates have all been replaced as a definition, with the places of the diagram. */
final class DefinitionEmitter {
    private final StateDiagram diagram;
    private final JavaGuards guards;

    /** Each transition has a span of its own, so that a finding identifies its arrow even among those of one line. */
    private final IdentityHashMap<SourceSpan, DiagramArrow> byPlace = new IdentityHashMap<>();

    DefinitionEmitter(StateDiagram diagram, JavaGuards guards) {
        this.diagram = diagram;
        this.guards = guards;
    }

    /** Returns the arrow that a finding about the definition points at, or null if it points at something else. */
    @Nullable
    DiagramArrow arrowAt(SourceSpan place) {
        return byPlace.get(place);
    }

    Definition definition() {
        Vertex root = diagram.root;
        Definition definition = Definition.builder(name(root))
                .description(sentences(root.description))
                .states(states(root))
                .initial(names(root.initial))
                .transitions(diagram.arrows.stream().map(this::transition).toList())
                .build();
        // The events need to be listed only if one is deferred or raised, and no transition takes it.
        Map<String, Name> events = new LinkedHashMap<>();
        definition.allEvents().forEach(event -> events.put(event.text(), event));
        int taken = events.size();
        Stream.concat(
                        definition.allStates().stream().flatMap(state -> state.defer().stream()),
                        definition
                                .effects()
                                .filter(effect -> effect.kind() == Effect.Kind.RAISE)
                                .map(Effect::name))
                .forEach(event -> events.putIfAbsent(event.text(), event));
        return events.size() == taken
                ? definition
                : definition.toBuilder().events(List.copyOf(events.values())).build();
    }

    private List<State> states(Vertex parent) {
        return parent.children().stream()
                .filter(child -> child.kind != Vertex.Kind.ANY_STATE)
                .map(this::state)
                .toList();
    }

    private State state(Vertex vertex) {
        Nesting.Kind kind = switch (vertex.kind) {
            case PARALLEL -> Nesting.Kind.PARALLEL;
            case SHALLOW_HISTORY -> Nesting.Kind.SHALLOW_HISTORY;
            case DEEP_HISTORY -> Nesting.Kind.DEEP_HISTORY;
            default -> Nesting.Kind.PLAIN;
        };
        boolean startsInFirst =
                vertex.initial.equals(vertex.children().stream().limit(1).toList())
                        && vertex.initial.stream().noneMatch(Vertex::isHistory);
        return State.builder(name(vertex))
                .description(sentences(vertex.description))
                .isFinal(vertex.kind == Vertex.Kind.FINAL)
                .accepting(vertex.accepting)
                .entry(vertex.entry)
                .exit(vertex.exit)
                .defer(vertex.defer)
                .task(vertex.task == null ? null : TaskDeclaration.plain(vertex.task, 1, Duration.ZERO, null))
                .nesting(
                        new Nesting(kind, states(vertex), startsInFirst ? List.of() : names(vertex.initial), List.of()))
                .build();
    }

    private Transition transition(DiagramArrow arrow) {
        SourceSpan place =
                new SourceSpan(arrow.place.source(), arrow.place.line(), arrow.place.column(), arrow.place.length());
        byPlace.put(place, arrow);
        List<String> description = new ArrayList<>(JavaGuards.renamed(arrow));
        description.addAll(arrow.description);
        TransitionDefinitionBuilder transition = Transition.builder(place)
                .sources(List.of(new Name(arrow.source.name, place)))
                .guard(guard(arrow, place))
                .effects(arrow.effects)
                .targets(arrow.targets.stream()
                        .map(target -> new Name(target.name, place))
                        .toList())
                .internal(arrow.isLocal)
                .description(sentences(description));
        return switch (arrow.trigger) {
            case EVENT ->
                transition.events(List.of(new Name(arrow.triggerText, place))).build();
            case AFTER -> withTimer(transition, TimerDeclaration.Kind.AFTER, arrow.triggerText);
            case EVERY -> withTimer(transition, TimerDeclaration.Kind.EVERY, arrow.triggerText);
            case DONE -> transition.trigger(Transition.Trigger.DONE).build();
            case FAILED -> transition.trigger(Transition.Trigger.FAILED).build();
            case ALWAYS, NONE -> transition.trigger(Transition.Trigger.ALWAYS).build();
        };
    }

    private static Transition withTimer(
            TransitionDefinitionBuilder transition, TimerDeclaration.Kind kind, String delay) {
        TimerDeclaration timer = new TimerDeclaration(
                kind, Durations.parseDelay(delay).orElseThrow().normalized(), null, null);
        return transition.trigger(Transition.Trigger.TIMER).timer(timer).build();
    }

    private @Nullable ParsedExpression guard(DiagramArrow arrow, SourceSpan place) {
        List<String> conditions = new ArrayList<>(guards.expressions(arrow));
        if (!arrow.awaited.isEmpty()) {
            conditions.add(allActive(arrow.awaited));
        }
        return conditions.isEmpty()
                ? null
                : diagram.budget
                        .parse(new SourceExcerpt(allOf(conditions), offset -> place))
                        .orElse(null);
    }

    /** Returns a condition that needs one of the states in each region that has any. */
    private static String allActive(List<Vertex> states) {
        Vertex common = Vertex.around(states);
        if (states.contains(common)) {
            return "active(" + StringLiterals.write(common.name) + ")";
        }
        List<String> parts = common.byChild(states).values().stream()
                .map(DefinitionEmitter::allActive)
                .toList();
        return common.kind == Vertex.Kind.PARALLEL ? allOf(parts) : String.join(" || ", parts);
    }

    private static String allOf(List<String> conditions) {
        return conditions.stream()
                .map(condition -> conditions.size() > 1 && condition.contains("||") ? "(" + condition + ")" : condition)
                .collect(joining(" && "));
    }

    /** Returns the texts as one description, or null if there are none. */
    private static @Nullable String sentences(List<String> texts) {
        StringBuilder all = new StringBuilder();
        for (String text : texts) {
            if (!all.isEmpty()) {
                all.append(".:;,!?".indexOf(all.charAt(all.length() - 1)) < 0 ? "; " : " ");
            }
            all.append(text);
        }
        return all.isEmpty() ? null : all.toString();
    }

    private static Name name(Vertex vertex) {
        return new Name(vertex.name, vertex.place);
    }

    private static List<Name> names(List<Vertex> vertices) {
        return vertices.stream().map(DefinitionEmitter::name).toList();
    }
}
