package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.SourceSpan;
import java.util.Locale;

/** Gives a state of a text diagram the kind that its stereotype, such as {@code <<choice>>}, stands for. */
final class Stereotypes {
    private Stereotypes() {}

    static void apply(String stereotype, Vertex state, SourceSpan place, Remarks remarks) {
        switch (stereotype.strip().toLowerCase(Locale.ROOT)) {
            case "choice", "junction" -> state.kind = Vertex.Kind.CHOICE;
            case "fork" -> state.kind = Vertex.Kind.FORK;
            case "join" -> state.kind = Vertex.Kind.JOIN;
            case "start" -> state.kind = Vertex.Kind.START;
            case "end" -> state.kind = Vertex.Kind.FINAL;
            case "history" -> state.kind = Vertex.Kind.SHALLOW_HISTORY;
            case "history*" -> state.kind = Vertex.Kind.DEEP_HISTORY;
            case "entrypoint", "inputpin", "expansioninput" -> state.kind = Vertex.Kind.ENTRY_POINT;
            case "exitpoint", "outputpin", "expansionoutput" -> state.kind = Vertex.Kind.EXIT_POINT;
            default ->
                remarks.add(place, "the stereotype " + quote(stereotype) + " of " + quote(state.name) + " is left out");
        }
    }
}
