package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Limit;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.syntax.TooLargeException;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.InternalTrigger;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.Schedule;
import dev.detent.internal.table.StateHierarchy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resolves a definition's names to numbers, and refuses a definition that is too large to expand. */
public final class DefinitionResolver {
    private final Definition definition;
    private final List<State> declared;
    private final Map<String, ChildWorkflow> children;
    private final Findings findings;
    private final NameScope states;
    private final NameScope events;
    private final LabelChecker labelChecker;
    private final ErrorRecoveryFacts recovery = new ErrorRecoveryFacts();

    private DefinitionResolver(
            Definition definition,
            Map<String, ChildWorkflow> children,
            List<State> declared,
            Limits limits,
            Findings findings) {
        this.definition = definition;
        this.declared = declared;
        this.children = children;
        this.findings = findings;
        states = new NameScope("state", DiagnosticCode.UNKNOWN_STATE, findings);
        events = new NameScope("event", DiagnosticCode.UNKNOWN_EVENT, findings);
        labelChecker = new LabelChecker(definition, children, states, events, limits, findings);
    }

    public static Optional<Chart> resolve(
            Definition definition, Map<String, ChildWorkflow> children, Limits limits, Findings findings) {
        SourceSpan place = definition.name().place();
        List<State> written = definition.allStates();
        if (written.isEmpty()) {
            if (!definition.partial()) {
                findings.add(
                        DiagnosticCode.SYNTAX,
                        place,
                        "the workflow has no states",
                        "declare at least one under 'states'");
            }
            return Optional.empty();
        }
        if (written.size() > limits.get(Limit.STATES)) {
            SourceSpan first = written.get(limits.get(Limit.STATES)).name().place();
            limits.report(Limit.STATES, first, "the workflow has more than %,d states", findings);
            return Optional.empty();
        }
        long expanded = 0;
        for (Transition transition : definition.transitions()) {
            long sources = transition.sources().stream()
                    .mapToLong(source -> source.text().equals(Transition.ANY_STATE)
                            ? definition.states().size()
                            : 1)
                    .sum();
            expanded += sources * Math.max(1, transition.events().size());
            if (expanded > limits.get(Limit.TRANSITIONS)) {
                String message = "the workflow has more than %,d transitions, counting each source and event";
                limits.report(Limit.TRANSITIONS, transition.place(), message, findings);
                return Optional.empty();
            }
        }
        try {
            return Optional.of(new DefinitionResolver(definition, children, written, limits, findings).chart(limits));
        } catch (TooLargeException refusal) {
            refusal.report(limits, place, findings);
            return Optional.empty();
        }
    }

    private Chart chart(Limits limits) {
        declareStates();
        definition.allow().forEach(this::checkAllowable);
        definition.allEvents().forEach(events::declare);

        HierarchyResolver hierarchyResolver = new HierarchyResolver(declared, states, findings);
        StateHierarchy tree = hierarchyResolver.resolve(definition.initial(), recovery);
        InternalTriggerResolver internalTriggers = new InternalTriggerResolver(
                declared,
                tree,
                events.size(),
                labelChecker,
                new CalendarChecker(definition.calendars(), findings),
                new TaskChecker(children, labelChecker, findings),
                findings);
        TransitionResolver transitions = new TransitionResolver(
                states, events, hierarchyResolver, tree, internalTriggers, labelChecker, recovery, findings);
        definition.transitions().forEach(transition -> transitions.add(transition, definition.nondeterministic()));
        Schedule schedule = internalTriggers.schedule();

        return new Chart(
                definition,
                declared,
                states.withFormerNames(),
                tree,
                hierarchyResolver.isSound(),
                events.declared(),
                labelChecker,
                IntStream.range(0, declared.size())
                        .mapToObj(state -> actions(state, schedule))
                        .toList(),
                schedule,
                transitions.resolveLabels(schedule),
                new RuleResolver(states, tree, Name.texts(events.declared()), labelChecker, limits, findings)
                        .resolve(definition),
                recovery);
    }

    private void declareStates() {
        boolean nested = declared.size() > definition.states().size();
        for (int number = 0; number < declared.size(); number++) {
            if (!states.declare(declared.get(number).name())) {
                // A duplicate state keeps its place in the hierarchy, under a number that no name resolves to.
                states.skip(declared.get(number).name());
                recovery.entered().set(nested ? 0 : number, nested ? declared.size() : number + 1);
                recovery.left().set(nested ? 0 : number, nested ? declared.size() : number + 1);
            }
        }
        for (int number = 0; number < declared.size(); number++) {
            for (Name former : declared.get(number).was()) {
                states.declareFormer(former, number);
            }
            declared.get(number).allow().forEach(this::checkAllowable);
        }
    }

    private Chart.StateActions actions(int number, Schedule schedule) {
        State state = declared.get(number);
        return new Chart.StateActions(
                labelChecker.operations(state.entry()),
                labelChecker.operations(state.exit()),
                labelChecker.operations(state.nesting().initialEffects()),
                state.defer().stream()
                        .map(events::resolve)
                        .filter(event -> event != NameScope.UNKNOWN)
                        .toList(),
                completion(number, schedule));
    }

    private @Nullable Operation completion(int state, Schedule schedule) {
        if (definition.scxml()) {
            String name = Definition.doneEvent(states.nameOf(state));
            return events.find(name) == NameScope.UNKNOWN ? null : Operation.raising(name, events.find(name));
        }
        int done = schedule.of(state).done();
        return schedule.is(InternalTrigger.Kind.COMPLETION, done)
                ? Operation.raising(schedule.internalTrigger(done).name(), done)
                : null;
    }

    private void checkAllowable(Name code) {
        List<String> allowable =
                DiagnosticCode.allowable().stream().map(DiagnosticCode::text).toList();
        if (!allowable.contains(code.text())) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    code.place(),
                    quote(code.text()) + " is not a warning that can be allowed",
                    NameSuggester.help(code.text(), allowable, "codes that can be allowed"));
        }
    }
}
