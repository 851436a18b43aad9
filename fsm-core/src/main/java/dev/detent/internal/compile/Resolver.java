package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.Words.quote;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.diagnostic.Suggestion;
import dev.detent.internal.expr.Field;
import dev.detent.internal.model.Definition;
import dev.detent.internal.model.Effect;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.State;
import dev.detent.internal.model.Transition;
import dev.detent.internal.table.Edge;
import dev.detent.internal.table.Label;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Resolves a definition's names to numbers, and refuses one that is too large to expand. */
final class Resolver {
    private final Definition definition;
    private final Findings findings;
    private final Scope states;
    private final Scope events;
    private final Typing typing;
    private final Doubts doubts = new Doubts();

    private Resolver(Definition definition, Findings findings) {
        this.definition = definition;
        this.findings = findings;
        typing = new Typing(definition.schema(), findings);
        states = new Scope("state", Code.UNKNOWN_STATE, findings);
        events = new Scope("event", Code.UNKNOWN_EVENT, findings);
    }

    static Optional<Chart> resolve(Definition definition, Limits limits, Findings findings) {
        Place place = definition.name().place();
        List<State> written = definition.allStates();
        if (written.isEmpty()) {
            if (!definition.partial()) {
                findings.add(Code.SYNTAX, place, "the workflow has no states", "declare at least one under 'states'");
            }
            return Optional.empty();
        }
        if (written.size() > limits.get(Limit.STATES)) {
            Place first = written.get(limits.get(Limit.STATES)).name().place();
            limits.report(Limit.STATES, first, "the workflow has more than %,d states", findings);
            return Optional.empty();
        }
        Chart chart = new Resolver(definition, findings).chart(written);
        long expanded = 0;
        for (Link link : chart.links()) {
            expanded += (link.sources().size() + (link.fromAny() ? (long) written.size() : 0))
                    * link.triggers().size();
            if (expanded > limits.get(Limit.TRANSITIONS)) {
                String message = "the workflow has more than %,d transitions, counting each source and event";
                limits.report(Limit.TRANSITIONS, link.declared().place(), message, findings);
                return Optional.empty();
            }
        }
        return Optional.of(chart);
    }

    private Chart chart(List<State> written) {
        List<State> declared = new ArrayList<>();
        for (State state : written) {
            if (states.declare(state.name())) {
                declared.add(state);
            }
        }
        for (int number = 0; number < declared.size(); number++) {
            for (Name former : declared.get(number).was()) {
                states.declareFormer(former, number);
            }
            declared.get(number).allow().forEach(this::checkAllowable);
        }
        definition.allow().forEach(this::checkAllowable);
        definition.allEvents().forEach(events::declare);
        definition
                .effects()
                .filter(effect -> effect.kind() == Effect.Kind.RAISE)
                .forEach(effect -> events.resolve(effect.name()));
        List<Link> links = definition.transitions().stream().map(this::link).toList();
        return new Chart(
                definition,
                declared,
                states.withFormerNames(),
                events.declared(),
                typing,
                declared.stream().map(state -> typing.operations(state.entry())).toList(),
                declared.stream().map(state -> typing.operations(state.exit())).toList(),
                initial(declared),
                links,
                doubts);
    }

    private int initial(List<State> declared) {
        Name name = definition.initial().stream().findFirst().orElse(null);
        int number = name == null ? 0 : states.resolve(name);
        if (number == Scope.UNKNOWN) {
            doubts.entered().set(0, declared.size());
        }
        return Math.max(number, 0);
    }

    private Link link(Transition transition) {
        List<Name> named = transition.sources().stream()
                .filter(source -> !source.text().equals(Transition.ANY_STATE))
                .toList();
        List<Integer> sources = named.stream().map(states::resolve).distinct().toList();
        List<Integer> taken =
                transition.events().stream().map(events::resolve).distinct().toList();
        List<Integer> targets =
                transition.targets().stream().map(states::resolve).toList();
        boolean fromAny = named.size() < transition.sources().size();
        boolean targetKnown = targets.size() <= 1 && !targets.contains(Scope.UNKNOWN);
        Map<Integer, Label> labels = labels(transition, known(taken));
        boolean labelled = labels.size() == Math.max(1, taken.size());
        if (transition.partial() || !targetKnown || sources.contains(Scope.UNKNOWN) || !labelled) {
            doubt(transition, named, fromAny);
        }
        int target = targets.isEmpty() ? Link.NO_TARGET : targetKnown ? targets.get(0) : Link.UNKNOWN_TARGET;
        return new Link(transition, known(sources), fromAny, labels, target);
    }

    private Map<Integer, Label> labels(Transition transition, List<Integer> taken) {
        if (transition.trigger() != Transition.Trigger.EVENT) {
            int trigger = transition.trigger() == Transition.Trigger.ALWAYS ? Edge.ALWAYS : Link.EPSILON;
            return typing.label(transition, null)
                    .map(label -> Map.of(trigger, label))
                    .orElse(Map.of());
        }
        Map<List<Field>, Optional<Label>> byPayload = new HashMap<>();
        Map<Integer, Label> labels = new TreeMap<>();
        for (int event : taken) {
            byPayload
                    .computeIfAbsent(
                            typing.variables().payloadOf(events.nameOf(event)),
                            payload -> typing.label(transition, payload))
                    .ifPresent(label -> labels.put(event, label));
        }
        return labels.size() == 1 ? Map.copyOf(labels) : labels;
    }

    /** A part that could not be read at all may have named anything. */
    private void doubt(Transition transition, List<Name> namedSources, boolean fromAny) {
        states.markLikely(namedSources, doubts.left());
        states.markLikely(transition.targets(), doubts.entered());
        events.markLikely(transition.events(), doubts.used());
        if (fromAny || namedSources.isEmpty()) {
            doubts.left().set(0, states.size());
        }
        if (transition.partial() && transition.targets().isEmpty()) {
            doubts.entered().set(0, states.size());
        }
        if (transition.trigger() == Transition.Trigger.EVENT
                && transition.events().isEmpty()) {
            doubts.used().set(0, events.size());
        }
    }

    private static List<Integer> known(List<Integer> numbers) {
        return numbers.stream().filter(number -> number != Scope.UNKNOWN).toList();
    }

    private void checkAllowable(Name code) {
        List<String> allowable = Code.allowable().stream().map(Code::text).toList();
        if (!allowable.contains(code.text())) {
            findings.add(
                    Code.TYPE_MISMATCH,
                    code.place(),
                    quote(code.text()) + " is not a warning that can be allowed",
                    Suggestion.help(code.text(), allowable, "codes that can be allowed"));
        }
    }
}
