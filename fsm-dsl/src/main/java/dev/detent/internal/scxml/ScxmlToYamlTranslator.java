package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.toSet;

import dev.detent.internal.compile.Compiler;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.definition.Transition.Trigger;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Finding;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.table.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Translates a definition that was read from SCXML into one that follows the rules of the YAML language. */
public final class ScxmlToYamlTranslator {
    private static final Set<DiagnosticCode> NEVER_TAKEN = Set.of(
            DiagnosticCode.AMBIGUOUS_TRANSITION, DiagnosticCode.SHADOWED_TRANSITION, DiagnosticCode.IMPOSSIBLE_GUARD);

    private final Definition chart;
    private final Findings findings;
    private final Set<String> doneEvents;

    private ScxmlToYamlTranslator(Definition chart, Findings findings) {
        this.chart = chart;
        this.findings = findings;
        doneEvents = chart.allStates().stream()
                .filter(EventDescriptorExpander::canComplete)
                .map(state -> Definition.doneEvent(state.name().text()))
                .collect(toSet());
    }

    /**
     * Returns a definition that behaves as the SCXML definition does, or empty after reporting what YAML cannot
     * express.
     */
    public static Optional<Definition> of(Definition written, Limits limits, Findings findings) {
        Definition chart = withoutLogs(written);
        ScxmlToYamlTranslator translator = new ScxmlToYamlTranslator(chart, findings);
        translator.checkEffects();
        List<Transition> transitions = new ArrayList<>();
        chart.transitions().forEach(transition -> translator.split(transition, transitions));
        if (findings.hasErrors()) {
            return Optional.empty();
        }
        // One compilation lists only a limited number of findings of each kind, so removing all the transitions that
        // are never taken can need several rounds.
        boolean dropped;
        do {
            Set<SourceSpan> places = neverTaken(translator.definitionWith(transitions), limits);
            dropped = transitions.removeIf(transition -> isReportedAt(transition, places));
        } while (dropped);
        return Optional.of(translator.definitionWith(transitions));
    }

    private static Definition withoutLogs(Definition chart) {
        return chart.toBuilder()
                .states(Lists.map(chart.states(), ScxmlToYamlTranslator::withoutLogs))
                .transitions(Lists.map(
                        chart.transitions(),
                        own -> own.toBuilder()
                                .effects(Effect.withoutLogs(own.effects()))
                                .build()))
                .build();
    }

    private static State withoutLogs(State state) {
        Nesting nesting = state.nesting();
        List<State> children = new ArrayList<>();
        for (State child : nesting.children()) {
            children.add(withoutLogs(child));
        }
        return state.toBuilder()
                .entry(Effect.withoutLogs(state.entry()))
                .exit(Effect.withoutLogs(state.exit()))
                .nesting(new Nesting(
                        nesting.kind(), children, nesting.initial(), Effect.withoutLogs(nesting.initialEffects())))
                .build();
    }

    private void checkEffects() {
        for (State state : chart.allStates()) {
            state.nesting().initialEffects().stream()
                    .findFirst()
                    .ifPresent(
                            effect -> reportUnsupported(effect.name(), "content on an initial or history transition"));
        }
        chart.transitions().stream()
                .flatMap(transition -> transition.effects().stream().skip(1))
                .filter(effect -> effect.kind() == Effect.Kind.SET)
                .forEach(set -> reportUnsupported(set.name(), "a transition whose content needs more than one 'set'"));
        chart.effects()
                .filter(effect -> effect.kind() == Effect.Kind.RAISE)
                .map(Effect::name)
                .filter(raised -> doneEvents.contains(raised.text()))
                .forEach(raised -> reportUnsupported(raised, "a <raise> of a state's done event"));
    }

    /**
     * Splits a transition into one transition for each event, and adds those to {@code parts}. This is needed because a
     * transition may be shadowed for only some of its events.
     */
    private void split(Transition transition, List<Transition> parts) {
        if (transition.events().isEmpty()) {
            parts.add(part(transition, transition.trigger(), List.of(), parts.size()));
        }
        String ownDone = Definition.doneEvent(transition.sources().get(0).text());
        for (Name event : transition.events()) {
            if (doneEvents.contains(event.text())) {
                if (!event.text().equals(ownDone)) {
                    reportUnsupported(event, "a transition on another state's done event, " + quote(event.text()));
                    return;
                }
                parts.add(part(transition, Trigger.DONE, List.of(), parts.size()));
            }
            // In SCXML a caller may also send a done event, so a done event gets an ordinary transition in addition to
            // the one with the trigger 'done'.
            parts.add(part(transition, Trigger.EVENT, List.of(event), parts.size()));
        }
    }

    /**
     * Returns one part of a split transition. The part's number is used as its line number, so that a finding about the
     * part or about its source state identifies that part alone.
     */
    private static Transition part(Transition whole, Trigger trigger, List<Name> events, int number) {
        SourceSpan place = new SourceSpan(whole.place().source(), number + 1, 0, 0);

        return whole.toBuilder()
                .place(place)
                .sources(Lists.map(whole.sources(), source -> new Name(source.text(), place)))
                .trigger(trigger)
                .events(events)
                .build();
    }

    private void reportUnsupported(Name where, String what) {
        findings.add(
                DiagnosticCode.UNSUPPORTED,
                where.place(),
                "YAML cannot express " + what,
                "keep this workflow in SCXML: 'fsm check' lists its redundant states, and .minimize() merges them");
    }

    private static Set<SourceSpan> neverTaken(Definition definition, Limits limits) {
        Findings trial = new Findings();
        Compiler.compile(definition, Map.of(), limits, trial);
        return trial.list().stream()
                .map(Finding.class::cast)
                .filter(finding -> NEVER_TAKEN.contains(finding.kind()))
                .map(Finding::place)
                .collect(toSet());
    }

    private static boolean isReportedAt(Transition transition, Set<SourceSpan> places) {
        ParsedExpression guard = transition.guard();
        return places.contains(transition.place()) || (guard != null && places.contains(guard.place()));
    }

    private Definition definitionWith(List<Transition> transitions) {
        return chart.toBuilder()
                .events(chart.allEvents())
                .transitions(List.copyOf(transitions))
                .pattern(null)
                .nondeterministic(false)
                .prefixMatching(true)
                .scxml(false)
                .partial(false)
                .build();
    }
}
