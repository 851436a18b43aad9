package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Reads a state machine of a Papyrus model, with the meaning that Spring Statemachine gives it. */
final class UmlReader {
    private final StateDiagram diagram;
    private final UmlBehaviours behaviours;

    /** The vertex of each element. For a submachine that several states use, it is that of the latest copy. */
    private final Map<XmiElement, Vertex> vertices = new HashMap<>();

    private final Set<XmiElement> openMachines = new HashSet<>();

    /** The transitions whose ends have not both been read yet. */
    private List<XmiElement> transitions = new ArrayList<>();

    private UmlReader(StateDiagram diagram) {
        this.diagram = diagram;
        behaviours = new UmlBehaviours(diagram);
    }

    /** Returns the state machines that are not the submachine of a state. */
    static List<DiagramFile.Candidate> machinesIn(XmiElement model) {
        List<XmiElement> all = model.all();
        Set<XmiElement> submachines = all.stream()
                .flatMap(state -> state.reference("submachine").stream())
                .collect(toSet());
        List<XmiElement> machines = all.stream()
                .filter(element -> element.type.endsWith("StateMachine")
                        && element.child("region").isPresent())
                .toList();
        return machines.stream()
                .filter(machine -> !submachines.contains(machine) || submachines.size() >= machines.size())
                .map(machine -> new DiagramFile.Candidate(
                        machine.place, machine.name(), diagram -> new UmlReader(diagram).read(machine, model)))
                .toList();
    }

    private void read(XmiElement machine, XmiElement model) {
        diagram.isUml = true;
        machine(machine, diagram.root);
        transitions.forEach(transition -> diagram.remarks.add(
                transition.place, "this transition is left out, because its source or its target is missing"));
        machine.children("ownedComment").forEach(comment -> comment(comment, diagram.root));
        model.children("ownedComment").forEach(comment -> comment(comment, diagram.root));
        diagram.arrows.sort(Comparator.comparing(
                arrow -> arrow.place, Comparator.comparingInt(SourceSpan::line).thenComparingInt(SourceSpan::column)));
        reverseGuardsOfChoices();
    }

    private void machine(XmiElement machine, Vertex owner) {
        if (!openMachines.add(machine)) {
            diagram.findings.add(
                    DiagnosticCode.UNSUPPORTED,
                    owner.place,
                    "the state machine " + quote(machine.name()) + " is its own submachine",
                    "to repeat work, let a transition enter a state again");
            return;
        }
        List<XmiElement> outer = transitions;
        transitions = new ArrayList<>();
        contents(machine, owner);
        transitions.stream().filter(transition -> !connect(transition)).forEach(outer::add);
        transitions = outer;
        openMachines.remove(machine);
    }

    private void contents(XmiElement element, Vertex owner) {
        diagram.budget.spend(element.children.size(), element.place);
        element.children("connectionPoint").forEach(point -> vertex(point, owner));
        for (XmiElement region : element.children("region")) {
            diagram.budget.spend(region.children.size(), region.place);
            Vertex parent = diagram.add(Vertex.Kind.REGION, region.name(), owner, region.place);
            // Papyrus numbers the regions of every state from 1, so such a name says nothing.
            parent.isNamedBySource = !region.name().matches("|Region\\d*");
            transitions.addAll(region.children("transition"));
            region.children("subvertex").forEach(child -> vertex(child, parent));
            region.children("ownedComment").forEach(comment -> comment(comment, owner));
        }
    }

    private void vertex(XmiElement element, Vertex parent) {
        Vertex.Kind kind = kindOf(element);
        boolean terminates = element.attribute("kind").equals("terminate");
        Vertex vertex = diagram.add(
                kind,
                element.name().isEmpty() ? defaultName(kind) : element.name(),
                terminates ? diagram.root : parent,
                element.place);
        vertex.isNamedBySource = !element.name().isEmpty();
        diagram.checkDepth(vertex);
        vertices.put(element, vertex);
        behaviours.readState(element, vertex);
        contents(element, vertex);
        element.children("ownedComment").forEach(comment -> comment(comment, vertex));
        element.reference("submachine").ifPresent(submachine -> machine(submachine, vertex));
        if (element.reference("submachine").isEmpty()
                && (element.child("submachine").isPresent()
                        || !element.attribute("submachine").isEmpty())) {
            diagram.remarks.add(
                    element.place,
                    "the submachine of " + quote(vertex.name) + " is left out, because it is not in this file");
        }
        for (XmiElement connection : element.children("connection")) {
            vertices.put(
                    connection,
                    connection
                            .reference("entry")
                            .or(() -> connection.reference("exit"))
                            .map(vertices::get)
                            .orElse(vertex));
        }
    }

    private static Vertex.Kind kindOf(XmiElement element) {
        if (!element.type.equals("Pseudostate") && !element.tag.equals("connectionPoint")) {
            return element.type.equals("FinalState") ? Vertex.Kind.FINAL : Vertex.Kind.STATE;
        }
        return switch (element.attribute("kind")) {
            case "choice", "junction" -> Vertex.Kind.CHOICE;
            case "fork" -> Vertex.Kind.FORK;
            case "join" -> Vertex.Kind.JOIN;
            case "shallowHistory" -> Vertex.Kind.SHALLOW_HISTORY;
            case "deepHistory" -> Vertex.Kind.DEEP_HISTORY;
            case "entryPoint" -> Vertex.Kind.ENTRY_POINT;
            case "exitPoint" -> Vertex.Kind.EXIT_POINT;
            case "terminate" -> Vertex.Kind.FINAL;
            default -> Vertex.Kind.START;
        };
    }

    private static String defaultName(Vertex.Kind kind) {
        String name = JavaNames.camelCase(kind.name().replace('_', ' ').toLowerCase(Locale.ROOT));
        return kind == Vertex.Kind.FINAL ? "End" : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private void comment(XmiElement comment, Vertex owner) {
        String text = UmlBehaviours.oneLine(
                comment.child("body").map(body -> body.text.toString()).orElse(comment.attribute("body")));
        if (!text.isEmpty()) {
            comment.reference("annotatedElement")
                    .map(vertices::get)
                    .orElse(owner)
                    .description
                    .add(diagram.spendOn(text, comment.place));
            diagram.remarks.add(comment.place, "the comment is kept only as a description");
        }
    }

    /** Adds the arrows of a transition, and returns false if one of its ends is not known. */
    private boolean connect(XmiElement transition) {
        Vertex source = transition.reference("source").map(vertices::get).orElse(null);
        Vertex target = transition.reference("target").map(vertices::get).orElse(null);
        if (source == null || target == null) {
            return false;
        }
        boolean stays = transition.attribute("kind").equals("internal") && source.isState();
        if (stays && !source.equals(target)) {
            diagram.remarks.add(
                    transition.place,
                    "the target " + quote(target.name) + " is left out, because the transition is internal");
        }
        DiagramArrow arrow = new DiagramArrow(source, stays ? List.of() : List.of(target), transition.place);
        arrow.isLocal = transition.attribute("kind").equals("local")
                && source.isState()
                && (source.contains(target) || target.contains(source));
        if (!transition.name().isEmpty() && transition.child("trigger").isEmpty()) {
            arrow.description.add(transition.name());
        }
        behaviours.addArrows(transition, arrow);
        return true;
    }

    /** Puts the guarded arrows of each choice in the order in which Spring tries them, which is from last to first. */
    private void reverseGuardsOfChoices() {
        Map<Vertex, Deque<DiagramArrow>> guarded = new HashMap<>();
        Predicate<DiagramArrow> isReversed = arrow -> arrow.source.kind == Vertex.Kind.CHOICE && arrow.isGuarded();
        diagram.arrows.stream()
                .filter(isReversed)
                .forEach(arrow -> guarded.computeIfAbsent(arrow.source, first -> new ArrayDeque<>())
                        .push(arrow));
        diagram.arrows.replaceAll(arrow -> isReversed.test(arrow)
                ? requireNonNull(guarded.get(arrow.source)).pop()
                : arrow);
    }
}
