package dev.detent.draw;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.draw.Format;

/**
 * A picture of a workflow's declared states and transitions. A diagram is immutable, and the same workflow always gives
 * the same text.
 *
 * <pre>{@code
 * Files.writeString(Path.of("order.svg"), Diagram.of(orders).svg());
 * }</pre>
 */
public final class Diagram {
    private final Compilation compilation;

    private Diagram(Compilation compilation) {
        this.compilation = compilation;
    }

    /**
     * Returns the diagram of a compiled workflow.
     *
     * @throws IllegalArgumentException if the workflow is not one that {@code compile()} returned
     */
    public static Diagram of(Workflow<?, ?, ?> workflow) {
        return new Diagram(CompiledWorkflow.of(workflow).compilation());
    }

    /** Returns the text of a Mermaid state diagram. */
    public String mermaid() {
        return Format.MERMAID.draw(compilation);
    }

    /** Returns a graph in Graphviz's DOT language. */
    public String dot() {
        return Format.DOT.draw(compilation);
    }

    /**
     * Returns a self-contained SVG document, to be stored as UTF-8. Making the document needs no Graphviz, fonts or
     * display.
     *
     * @throws IllegalStateException if there are over 1,000 states and arrows, which are slow to lay out
     */
    public String svg() {
        return Format.SVG.draw(compilation);
    }
}
