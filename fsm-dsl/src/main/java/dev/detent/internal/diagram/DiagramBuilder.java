package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Builds a diagram from the statements that Mermaid and PlantUML have in common.
 *
 * <p>A state is known by its id in the whole diagram, so several blocks can mention it. The strongest mention decides
 * which block contains it.
 */
final class DiagramBuilder {
    /** The ways to mention a state, from the weakest to the strongest. */
    enum Mention {
        NOTE,
        TARGET,
        SOURCE,
        START,
        DECLARATION
    }

    /** An open pair of braces, with the region that its statements now belong to. */
    private record Block(Vertex region, SourceSpan place) {}

    private record Pseudostate(Vertex parent, Vertex.Kind kind) {}

    private static final Pattern HISTORY = Pattern.compile("(?i)([^\\[]*+)\\[H(\\*?+)]");

    final DiagramTexts texts;

    private final StateDiagram diagram;
    private final DiagramFormat format;
    private final Deque<Block> open = new ArrayDeque<>();
    private final Map<String, Vertex> byId = new HashMap<>();

    /** The states of PlantUML that are declared as {@code A.x}, each under the {@code x} that arrows may use for it. */
    private final Map<String, Vertex> byShortId = new HashMap<>();

    private final Map<Vertex, Mention> placedBy = new HashMap<>();
    private final Map<Pseudostate, Vertex> pseudostates = new HashMap<>();

    DiagramBuilder(StateDiagram diagram, DiagramFormat format) {
        this.diagram = diagram;
        this.format = format;
        texts = new DiagramTexts(diagram);
        open(diagram.root, diagram.root.place);
    }

    /** Returns the state with this id, which is created if this is its first mention. */
    Vertex state(String id, Mention mention, SourceSpan place) {
        Vertex region = open.element().region();
        Vertex known = byId.getOrDefault(id, mention == Mention.DECLARATION ? null : byShortId.get(id));
        if (known == null) {
            return create(id, mention, place);
        }
        diagram.checkDepth(region);
        if (!known.contains(region)) {
            if (mention != Mention.TARGET && mention != Mention.NOTE && areUnrelated(known.parent(), region)) {
                diagram.remarks.add(place, quote(id) + " is also used in another block, and is one state in both");
            }
            if (overrides(
                    mention,
                    requireNonNull(placedBy.get(known)),
                    region.parent().isRoot())) {
                known.moveTo(region);
                placedBy.put(known, mention);
            }
        }
        return known;
    }

    private boolean areUnrelated(Vertex region, Vertex other) {
        diagram.checkDepth(region);
        return !region.contains(other) && !other.contains(region);
    }

    /** Mermaid draws a state in the last block that has it. PlantUML does so where it is declared or first used. */
    private boolean overrides(Mention mention, Mention earlier, boolean isAtTheTop) {
        if (format == DiagramFormat.MERMAID) {
            return !isAtTheTop && mention != Mention.NOTE && mention.compareTo(earlier) >= 0;
        }
        boolean isStrong = mention == Mention.DECLARATION || (mention == Mention.START && !isAtTheTop);
        return (isStrong || earlier == Mention.NOTE) && mention.compareTo(earlier) > 0;
    }

    private Vertex create(String id, Mention mention, SourceSpan place) {
        Vertex region = open.element().region();
        int dot = format == DiagramFormat.PLANTUML ? id.lastIndexOf('.') : -1;
        Vertex outer = dot < 0 ? null : byId.get(id.substring(0, dot));
        Vertex inner = outer == null ? null : byId.get(id.substring(dot + 1));
        if (inner != null && inner.enclosingState().equals(outer)) {
            byId.put(id, inner);
            return inner;
        }
        Vertex state = diagram.add(Vertex.Kind.STATE, id, outer == null ? region : firstRegion(outer, place), place);
        state.isNamedBySource = true;
        diagram.checkDepth(state);
        byId.put(id, state);
        if (dot > 0 && mention == Mention.DECLARATION) {
            byShortId.putIfAbsent(id.substring(dot + 1), state);
        }
        placedBy.put(
                state, outer != null ? Mention.DECLARATION : region.parent().isRoot() ? atTheTop(mention) : mention);
        return state;
    }

    /** Returns the strength of a first mention outside all blocks, which a block can override more easily. */
    private Mention atTheTop(Mention mention) {
        if (format == DiagramFormat.MERMAID) {
            return Mention.NOTE;
        }
        return mention == Mention.START ? Mention.TARGET : mention;
    }

    /** Adds an arrow between two ids, each of which may also be {@code [*]} or a history state. */
    DiagramArrow arrow(String from, String to, List<String> label, SourceSpan place) {
        boolean starts = from.equals("[*]");
        Vertex source = starts ? pseudostate(Vertex.Kind.START, "Start", place) : end(from, Mention.SOURCE, place);
        Vertex target = to.equals("[*]")
                ? pseudostate(Vertex.Kind.END, "End", place)
                : end(to, starts ? Mention.START : Mention.TARGET, place);
        DiagramArrow arrow = diagram.connect(source, target, place);
        texts.labels.put(arrow, label);
        return arrow;
    }

    private Vertex end(String id, Mention mention, SourceSpan place) {
        Matcher history = HISTORY.matcher(id);
        if (!history.matches()) {
            return state(id, mention, place);
        }
        boolean isDeep = !history.group(2).isEmpty();
        Vertex region = open.element().region();
        Vertex parent = !history.group(1).isEmpty() ? state(history.group(1), Mention.NOTE, place) : region;
        return pseudostate(
                parent,
                isDeep ? Vertex.Kind.DEEP_HISTORY : Vertex.Kind.SHALLOW_HISTORY,
                isDeep ? "DeepHistory" : "History",
                place);
    }

    private Vertex pseudostate(Vertex.Kind kind, String name, SourceSpan place) {
        return pseudostate(open.element().region(), kind, name, place);
    }

    private Vertex pseudostate(Vertex parent, Vertex.Kind kind, String name, SourceSpan place) {
        return pseudostates.computeIfAbsent(
                new Pseudostate(parent, kind), first -> diagram.add(kind, name, parent, place));
    }

    private Vertex firstRegion(Vertex state, SourceSpan place) {
        return pseudostate(state, Vertex.Kind.REGION, "", place);
    }

    /** Gives a state the kind that its stereotype, such as {@code <<choice>>}, stands for. */
    void stereotype(String stereotype, Vertex state, SourceSpan place) {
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
                diagram.remarks.add(
                        place, "the stereotype " + quote(stereotype) + " of " + quote(state.name) + " is left out");
        }
    }

    void open(Vertex state, SourceSpan place) {
        open.push(new Block(firstRegion(state, place), place));
    }

    /** Opens a block that only groups its contents in the picture. */
    void openFrame(SourceSpan place) {
        diagram.budget.spend(StateDiagram.PARTS_PER_ITEM, place);
        open.push(new Block(open.element().region(), place));
    }

    void nextRegion(SourceSpan place) {
        Block last = open.pop();
        Vertex region = diagram.add(Vertex.Kind.REGION, "", last.region().parent(), place);
        open.push(new Block(region, last.place()));
    }

    boolean isInBlock() {
        return open.size() > 1;
    }

    void close(SourceSpan place) {
        if (isInBlock()) {
            open.pop();
        } else {
            diagram.findings.add(
                    DiagnosticCode.SYNTAX, place, "no block is open here", "remove this, or open its block with '{'");
        }
    }

    /** Reports a block that is still open. */
    void finish() {
        if (isInBlock()) {
            reportUnclosed("block", "}", open.element().place());
        }
        diagram.vertices().forEach(diagram::checkDepth);
    }

    void reportUnclosed(String thing, String end, SourceSpan place) {
        diagram.findings.add(
                DiagnosticCode.SYNTAX, place, "this " + thing + " is never closed", "end it with " + quote(end));
    }

    void reportUnreadable(DiagramLine line) {
        diagram.findings.add(
                DiagnosticCode.SYNTAX,
                line.place(),
                "this line is not part of a state diagram",
                "write an arrow as 'A --> B : label', a description as 'A : text',"
                        + " and a state as 'state \"text\" as A'");
    }
}
