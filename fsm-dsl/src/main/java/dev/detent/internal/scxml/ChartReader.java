package dev.detent.internal.scxml;

import dev.detent.Limit;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Nesting;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.scxml.ScxmlTransitionReader.DefaultTransition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the tree of states, in document order, from elements that {@link SupportedElements} has checked. */
final class ChartReader {
    private final AttributeValueReader values;
    private final EventDescriptorExpander events;
    private final ScxmlTransitionReader transitionReader;
    private final StateIdGenerator ids;
    private final List<Transition> transitions = new ArrayList<>();

    private final SendQueue queue;
    private final ConditionFields conditions;
    private final List<FieldDeclaration> data;

    private ChartReader(Element root, InlineData inlineData, ReadingBudget budget, Findings findings) {
        values = new AttributeValueReader(budget, findings);
        events = new EventDescriptorExpander(values);
        ScriptVariables variables = new ScriptVariables(DataReader.declaredIds(root));
        ScriptReader scripts = new ScriptReader(root, variables, values, budget);
        data = new DataReader(variables, scripts, values, inlineData).read(root);
        queue = new SendQueue(variables);
        conditions = new ConditionFields(variables);
        LogTranslator logs = new LogTranslator(scripts, budget.limits());
        ExecutableContentReader content = new ExecutableContentReader(
                values, scripts, events, queue, logs, budget.limits().get(Limit.NESTING));
        transitionReader = new ScxmlTransitionReader(values, events, scripts, content, conditions, logs);
        ids = new StateIdGenerator(root);
    }

    /**
     * Returns the definition in an {@code <scxml>} element, or empty after reporting an error that prevents one.
     *
     * @param defaultName the workflow's name if the document gives none
     */
    static Optional<Definition> read(
            Element root, String defaultName, InlineData inlineData, ReadingBudget budget, Findings findings) {
        List<Element> topLevel = root.children().stream()
                .filter(child -> Element.isState(child.name()))
                .toList();
        if (topLevel.isEmpty() && !root.partial()) {
            findings.add(DiagnosticCode.SYNTAX, root.place(), "the workflow has no states", "add a <state> to <scxml>");
            return Optional.empty();
        }
        Name name = root.attribute("name")
                .map(given -> new Name(given.value().text().strip(), given.valuePlace()))
                .filter(given -> !given.text().isEmpty())
                .orElse(new Name(defaultName, root.place()));
        ChartReader reader = new ChartReader(root, inlineData, budget, findings);
        List<Name> initial = reader.values.names(root, "initial");
        List<State> states = topLevel.stream()
                .map(child -> reader.state(child, StateIdGenerator.ROOT))
                .toList();
        return reader.events
                .expand(reader.transitions, budget.limits(), findings)
                .flatMap(written -> reader.withGenerated(written, states, budget.limits(), findings))
                .map(transitions -> Definition.builder(name)
                        .states(states)
                        .initial(initial)
                        .events(reader.events.declared())
                        .transitions(transitions)
                        .schema(reader.schema())
                        .prefixMatching(true)
                        .scxml(true)
                        .partial(root.partial() || reader.values.errorCount() > 0)
                        .build());
    }

    private Optional<List<Transition>> withGenerated(
            List<Transition> written, List<State> states, Limits limits, Findings findings) {
        return DeliveringStates.of(states, written, queue.events(), limits, findings)
                .map(delivering -> {
                    List<Transition> all = new ArrayList<>();
                    written.forEach(transition -> all.addAll(conditions.guarded(transition, values)));
                    all.addAll(queue.deliveries(delivering, values));
                    return all;
                });
    }

    private FieldDeclarations schema() {
        List<FieldDeclaration> fields = Stream.of(data, queue.fields(), conditions.data())
                .flatMap(Collection::stream)
                .toList();
        return new FieldDeclarations(fields, List.of(), conditions.payloads(), List.of());
    }

    /**
     * Returns the state that an element declares, with its children, and collects their transitions.
     *
     * @param enclosingId the id of the nearest ancestor that has an id in the document
     */
    private State state(Element element, String enclosingId) {
        Optional<Name> written = values.name(element, "id");
        Name id = written.orElseGet(() -> ids.next(element, enclosingId));
        List<Name> formerNames = written.isPresent() ? List.of() : List.of(ids.nextFormerName(element));
        Nesting.Kind kind = kind(element);
        List<State> children = new ArrayList<>();
        List<Effect> entry = new ArrayList<>();
        List<Effect> exit = new ArrayList<>();
        for (Element child : kind.isHistory() ? List.<Element>of() : element.children()) {
            switch (child.name()) {
                case "transition" -> transitions.add(transitionReader.read(child, id));
                case "onentry" -> entry.addAll(transitionReader.effects(child));
                case "onexit" -> exit.addAll(transitionReader.effects(child));
                case "initial", "datamodel" -> {}
                default -> children.add(state(child, written.map(Name::text).orElse(enclosingId)));
            }
        }
        DefaultTransition initial = kind.isHistory() ? transitionReader.readDefault(element) : initial(element);
        State state = State.builder(id)
                .isFinal(element.name().equals("final"))
                .entry(entry)
                .exit(exit)
                .was(formerNames)
                .nesting(new Nesting(kind, children, initial.targets(), initial.effects()))
                .partial(element.partial())
                .build();
        events.addCompletion(state);
        return state;
    }

    private Nesting.Kind kind(Element state) {
        return switch (state.name()) {
            case "parallel" -> Nesting.Kind.PARALLEL;
            case "history" ->
                values.hasType(state, "deep", "shallow") ? Nesting.Kind.DEEP_HISTORY : Nesting.Kind.SHALLOW_HISTORY;
            default -> Nesting.Kind.PLAIN;
        };
    }

    private DefaultTransition initial(Element state) {
        List<Element> elements = state.children("initial");
        int allowed = state.attribute("initial").isPresent() ? 0 : 1;
        if (elements.size() > allowed) {
            values.report(
                    DiagnosticCode.DUPLICATE_KEY,
                    elements.get(allowed).place(),
                    "this state declares its initial state twice",
                    "keep either the attribute 'initial' or one <initial>");
        }
        return elements.isEmpty()
                ? new DefaultTransition(values.names(state, "initial"), List.of())
                : transitionReader.readDefault(elements.get(0));
    }
}
