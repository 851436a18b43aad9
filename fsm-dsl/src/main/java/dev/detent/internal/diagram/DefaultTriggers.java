package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import java.util.List;
import java.util.function.Function;

/** Gives a trigger to each arrow that names none, and decides what the labels after a choice mean. */
final class DefaultTriggers {
    private DefaultTriggers() {}

    static void apply(StateDiagram diagram) {
        Function<Vertex, List<DiagramArrow>> outgoing = diagram.outgoing();
        for (Vertex source : diagram.vertices()) {
            List<DiagramArrow> arrows = outgoing.apply(source);
            if (source.isState() || source.kind == Vertex.Kind.ANY_STATE) {
                fromState(source, arrows, diagram);
            } else if (!arrows.isEmpty()) {
                fromPseudostate(source, arrows, diagram.remarks);
            }
        }
    }

    private static void fromState(Vertex state, List<DiagramArrow> arrows, StateDiagram diagram) {
        boolean canComplete = state.canComplete();
        for (DiagramArrow arrow : arrows) {
            if (arrow.trigger != DiagramArrow.Trigger.NONE) {
                continue;
            }
            if (diagram.isUml) {
                arrow.setTrigger(
                        canComplete || state.task != null ? DiagramArrow.Trigger.DONE : DiagramArrow.Trigger.ALWAYS,
                        "");
                if (arrow.trigger == DiagramArrow.Trigger.ALWAYS && state.hasChildren()) {
                    diagram.remarks.add(
                            arrow.place,
                            "this transition is taken at once, because " + quote(state.name)
                                    + " has no final state to wait for");
                }
            } else {
                arrow.setTrigger(DiagramArrow.Trigger.EVENT, arrow.defaultEvent());
                if (canComplete) {
                    diagram.remarks.add(
                            arrow.place,
                            "this arrow waits for the event " + quote(arrow.triggerText) + "; to take it when "
                                    + quote(state.name) + " completes, write 'done: true'");
                }
            }
        }
        Name task = state.task;
        if (task != null
                && canComplete
                && arrows.stream().anyMatch(arrow -> arrow.trigger == DiagramArrow.Trigger.DONE)) {
            diagram.remarks.add(
                    task.place(),
                    quote(task.text()) + " is an entry action, because " + quote(state.name)
                            + " is done when its states are");
            state.entry.add(new Effect(Effect.Kind.DO, task));
            state.task = null;
        }
    }

    /**
     * A pseudostate waits only if all its arrows have events. Otherwise it decides at once, and its labels are guards.
     */
    private static void fromPseudostate(Vertex source, List<DiagramArrow> arrows, Remarks remarks) {
        if (arrows.stream()
                .allMatch(arrow ->
                        arrow.trigger != DiagramArrow.Trigger.NONE && (arrow.guards.isEmpty() || arrows.size() == 1))) {
            if (arrows.size() > 1) {
                remarks.add(
                        arrows.get(0).place,
                        quote(source.name) + " waits for the events on its arrows;"
                                + " it would decide at once if they were guards in [brackets]");
            }
            return;
        }
        for (DiagramArrow arrow : arrows) {
            if (arrow.trigger == DiagramArrow.Trigger.EVENT && arrow.guards.isEmpty()) {
                arrow.guards.add(new DiagramArrow.Guard(arrow.triggerText, false));
                remarks.add(
                        arrow.place,
                        quote(arrow.triggerText) + " is read as a guard, because " + quote(source.name)
                                + " decides at once");
            } else {
                arrow.dropTrigger(quote(source.name) + " decides at once", remarks);
            }
            arrow.setTrigger(DiagramArrow.Trigger.ALWAYS, "");
        }
    }
}
