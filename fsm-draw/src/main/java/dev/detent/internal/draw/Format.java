package dev.detent.internal.draw;

import dev.detent.model.WorkflowModel;

/** The languages in which a workflow can be drawn. */
public enum Format {
    SVG,
    MERMAID,
    DOT;

    /**
     * Returns the diagram of a workflow in this format. The time is linear in the size of the definition, except for
     * SVG, which needs a layout and may throw {@link TooLargeToDrawException}.
     */
    public String draw(WorkflowModel model) {
        Picture picture = PictureBuilder.build(model, StateFindings.of(model));
        return switch (this) {
            case SVG -> SvgWriter.write(picture, ElkLayout.of(picture));
            case MERMAID -> MermaidWriter.write(picture);
            case DOT -> DotWriter.write(picture);
        };
    }
}
