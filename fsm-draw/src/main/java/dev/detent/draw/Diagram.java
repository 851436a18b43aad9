package dev.detent.draw;

import static java.util.Objects.requireNonNull;

import dev.detent.Workflow;
import dev.detent.internal.draw.Format;
import dev.detent.model.WorkflowModel;

/**
 * A picture of a workflow's declared states and transitions. A diagram is immutable, and the same workflow always gives
 * the same text.
 *
 * <pre>{@code
 * Files.writeString(Path.of("order.svg"), Diagram.of(orders).svg());
 * }</pre>
 */
public final class Diagram {
    private final WorkflowModel model;

    private Diagram(WorkflowModel model) {
        this.model = model;
    }

    /** Returns the diagram of a compiled workflow. */
    public static Diagram of(Workflow<?, ?, ?> workflow) {
        return of(workflow.model());
    }

    /** Returns the diagram of a model, such as that of a draft with no Java behind its names. */
    public static Diagram of(WorkflowModel model) {
        return new Diagram(requireNonNull(model, "model"));
    }

    /** Returns the text of a Mermaid state diagram. */
    public String mermaid() {
        return Format.MERMAID.draw(model);
    }

    /** Returns a graph in Graphviz's DOT language. */
    public String dot() {
        return Format.DOT.draw(model);
    }

    /**
     * Returns a self-contained SVG document, to be stored as UTF-8. Making the document needs no Graphviz, fonts or
     * display. The group of each state has the attribute {@code data-state}, whose value is the state's index in {@link
     * WorkflowModel#allStates()}.
     *
     * @throws IllegalStateException if there are over 1,000 states and arrows, which are slow to lay out
     */
    public String svg() {
        return Format.SVG.draw(model);
    }
}
