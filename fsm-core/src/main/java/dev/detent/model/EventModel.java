package dev.detent.model;

import java.util.List;

/** An event of a {@link WorkflowModel}. */
public interface EventModel {
    /** Returns the event's name. */
    String name();

    /** Returns the declared fields of the event's payload. */
    List<FieldModel> payload();

    /** Returns the position at which the event is declared or, if the definition lists no events, first mentioned. */
    SourcePosition position();
}
