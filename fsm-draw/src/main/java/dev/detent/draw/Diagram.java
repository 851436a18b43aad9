package dev.detent.draw;

import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.draw.Format;

/**
 * A workflow's declared states and transitions as a picture. Immutable; the same workflow always gives the same text.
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
     * The diagram of a compiled workflow.
     *
     * @throws IllegalArgumentException if the workflow is not one that {@code compile()} returned
     */
    public static Diagram of(Workflow<?, ?, ?> workflow) {
        return new Diagram(CompiledWorkflow.of(workflow).compilation());
    }

    /** A Mermaid state diagram. */
    public String mermaid() {
        return Format.MERMAID.draw(compilation);
    }

    /** A graph in Graphviz's DOT language. */
    public String dot() {
        return Format.DOT.draw(compilation);
    }

    /**
     * A self-contained SVG document, to be stored as UTF-8. It takes no Graphviz, fonts or display to make.
     *
     * @throws IllegalStateException if there are over 1,000 states and arrows, which are slow to lay out
     */
    public String svg() {
        return Format.SVG.draw(compilation);
    }
}
