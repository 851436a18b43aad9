package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Diagnostic;
import dev.detent.internal.assembly.UnlinkedWorkflow;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Finding;
import dev.detent.internal.diagnostic.Limits;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Translates a diagram to a definition. Each pass replaces one kind of UML's constructs with Detent's. */
final class DiagramTranslator {
    /** The most compilations of one diagram. One compilation lists only a limited number of faults of each kind. */
    private static final int MAX_COMPILATIONS = 10;

    private DiagramTranslator() {}

    /** Returns a definition that compiles, or empty after reporting why there is none. */
    static Optional<Definition> translate(StateDiagram diagram) {
        if (diagram.vertices().stream().allMatch(vertex -> vertex.kind == Vertex.Kind.REGION)) {
            diagram.findings.add(
                    DiagnosticCode.SYNTAX, diagram.root.place, "the diagram has no states", "draw at least one");
            return Optional.empty();
        }
        ConnectionPoints.bypassAtForksAndJoins(diagram);
        RegionTranslation.apply(diagram);

        ForkTranslation.apply(diagram);
        JoinTranslation.apply(diagram);
        HistoryTranslation.apply(diagram);
        StartTranslation.apply(diagram);
        EndTranslation.apply(diagram);
        StateNaming.apply(diagram);
        DefaultTriggers.apply(diagram);
        return compiling(diagram, new JavaGuards(diagram));
    }

    private static Optional<Definition> compiling(StateDiagram diagram, JavaGuards guards) {
        for (int round = 1; ; round++) {
            CompetingArrows.resolve(diagram, guards);
            DefinitionEmitter emitter = new DefinitionEmitter(diagram, guards);
            Definition definition = emitter.definition();
            if (diagram.findings.hasErrors()) {
                return Optional.empty();
            }
            List<Finding> errors = errorsOf(definition, diagram.budget.limits());
            if (errors.isEmpty()) {
                return Optional.of(definition);
            }
            if (round == MAX_COMPILATIONS || !repair(diagram, emitter, errors)) {
                errors.forEach(diagram.findings::add);
                return Optional.empty();
            }
        }
    }

    /** Returns the errors that loading the definition would give. */
    private static List<Finding> errorsOf(Definition definition, Limits limits) {
        return UnlinkedWorkflow.load(
                        (given, findings) -> Optional.of(definition), limits, Set.of(UnlinkedWorkflow.Pass.PROVE))
                .diagnostics()
                .stream()
                .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
                .map(Finding.class::cast)
                .toList();
    }

    /** Changes the arrows that the compiler has refused, and returns whether there were any that can be changed. */
    private static boolean repair(StateDiagram diagram, DefinitionEmitter emitter, List<Finding> errors) {
        Set<DiagramArrow> neverTaken = new HashSet<>();
        boolean changed = false;
        for (Finding finding : errors) {
            DiagramArrow arrow = emitter.arrowAt(finding.place());
            if (arrow == null) {
                continue;
            }
            boolean isImpossible = finding.kind() == DiagnosticCode.IMPOSSIBLE_GUARD;
            boolean waitsForWork =
                    arrow.trigger == DiagramArrow.Trigger.DONE || arrow.trigger == DiagramArrow.Trigger.FAILED;
            if ((finding.kind() == DiagnosticCode.EVENTLESS_LOOP && arrow.trigger != DiagramArrow.Trigger.EVENT)
                    || (isImpossible && waitsForWork)) {
                arrow.setTrigger(DiagramArrow.Trigger.EVENT, arrow.defaultEvent());
                diagram.remarks.add(
                        arrow.place,
                        "this arrow waits for the event " + quote(arrow.triggerText) + ", because otherwise "
                                + finding.message());
                changed = true;
            } else if (isImpossible || finding.kind() == DiagnosticCode.SHADOWED_TRANSITION) {
                diagram.remarks.add(arrow.place, "this arrow is left out: " + finding.message());
                neverTaken.add(arrow);
            }
        }
        return diagram.arrows.removeIf(neverTaken::contains) || changed;
    }
}
