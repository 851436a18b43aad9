package dev.detent.internal.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.input.ReadingBudget;
import dev.detent.internal.yaml.YamlNode.Faulty;
import dev.detent.internal.yaml.YamlNode.Scalar;
import dev.detent.internal.yaml.YamlNode.Sequence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * Builds a tree of nodes from SnakeYAML's events. SnakeYAML's own tree is not used for three reasons: it loses the tag
 * in {@code ! paid}, it is built recursively, and it does not record how large an alias is when expanded.
 */
final class YamlTree {
    private static final Pattern ANCHOR = Pattern.compile("&\\S++\\s++");

    /** A finished node, with the size, number of budget parts and depth that it has once its aliases are expanded. */
    private record MeasuredNode(YamlNode node, long size, long parts, int depth) {}

    /** A list or map whose end has not been read yet. */
    private static final class OpenCollection {
        final CollectionStartEvent start;
        final long sizeBefore;
        final long partsBefore;
        final List<YamlNode> children = new ArrayList<>();
        int depth;

        /**
         * The nesting level of this collection: the number of lists and maps around it, itself included. The value of a
         * {@code states} key is not counted.
         */
        final int level;

        final boolean isStates;

        OpenCollection(CollectionStartEvent start, long sizeBefore, long partsBefore, int level, boolean isStates) {
            this.isStates = isStates;
            this.level = level;
            this.start = start;
            this.sizeBefore = sizeBefore;
            this.partsBefore = partsBefore;
        }
    }

    private final SourceText source;
    private final ReadingBudget budget;
    private final Limits limits;
    private final Findings findings;
    private final Deque<OpenCollection> open = new ArrayDeque<>();
    private final Map<String, MeasuredNode> anchors = new HashMap<>();
    private final List<YamlNode> documents = new ArrayList<>();

    /** The distinct texts of the scalars. Keys and names repeat, so sharing them halves the memory of a large file. */
    private final Map<String, String> texts = new HashMap<>();

    private long size;
    private boolean sawTag;

    YamlTree(SourceText source, ReadingBudget budget, Findings findings) {
        this.source = source;
        this.budget = budget;
        this.limits = budget.limits();
        this.findings = findings;
    }

    /** Returns the finished documents that are not empty. */
    List<YamlNode> documents() {
        return documents.stream().filter(document -> !document.isNull()).toList();
    }

    boolean sawTag() {
        return sawTag;
    }

    /** Adds one of the parser's events to the tree, and returns whether reading can continue. */
    boolean accept(Event event) {
        int depth = 0;
        if (event instanceof ScalarEvent scalar) {
            add(scalar);
        } else if (event instanceof CollectionStartEvent start) {
            anchors.remove(start.getAnchor());
            open.push(new OpenCollection(
                    start, size++, budget.spent(), level() + (expectsStatesValue() ? 0 : 1), expectsStatesValue()));
            budget.spend(1, place(event));
        } else if (event.is(Event.ID.SequenceEnd) || event.is(Event.ID.MappingEnd)) {
            close(open.pop());
        } else if (event instanceof AliasEvent alias) {
            MeasuredNode built = anchors.get(alias.getAnchor());
            if (built == null) {
                findings.add(
                        DiagnosticCode.SYNTAX,
                        place(event),
                        "the alias *" + alias.getAnchor() + " has no finished anchor before it",
                        "put &" + alias.getAnchor() + " on an earlier value; or, if this is a name, quote it");
                return false;
            }
            size += built.size();
            budget.spend(built.parts(), place(event));
            depth = built.depth();
            attach(built);
        }
        return isWithinLimits(event, depth);
    }

    /**
     * Adds a scalar and charges the reading budget. A value costs one part, which also pays for its key. A text that
     * has not been seen before costs one more part, for the memory that the text takes.
     */
    private void add(ScalarEvent scalar) {
        int start = startOfValue(scalar);
        SourceSpan place = place(start, scalar);
        if (scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED) {
            SyntaxErrors.checkSurrogates(scalar.getValue(), place, findings);
        }
        String known = texts.putIfAbsent(scalar.getValue(), scalar.getValue());
        budget.spend((expectsKey() ? 0 : 1) + (known == null ? 1 : 0), place);
        int length = Math.max(1, scalar.getValue().length());
        size += length;
        YamlNode node = new Scalar(
                place,
                requireNonNullElse(known, scalar.getValue()),
                scalar.isPlain(),
                start,
                scalar.getEndMark().getIndex());
        finish(scalar, scalar.getTag(), new MeasuredNode(node, length, 1, 0));
    }

    /**
     * Returns the index at which a scalar's value starts. If the scalar has an anchor, SnakeYAML's start mark points at
     * the anchor, which is skipped.
     */
    private int startOfValue(ScalarEvent scalar) {
        int start = scalar.getStartMark().getIndex();
        if (scalar.getAnchor() == null) {
            return start;
        }
        Matcher anchor =
                ANCHOR.matcher(source.text()).region(start, scalar.getEndMark().getIndex());
        return anchor.lookingAt() ? anchor.end() : start;
    }

    private boolean expectsKey() {
        OpenCollection parent = open.peek();
        return parent != null && parent.start.is(Event.ID.MappingStart) && parent.children.size() % 2 == 0;
    }

    private int level() {
        return open.isEmpty() ? 0 : open.element().level;
    }

    /**
     * Returns whether the next node is the value of a {@code states} key. Each level of nested states takes two maps,
     * but must count only once toward the limit on nesting.
     */
    private boolean expectsStatesValue() {
        OpenCollection parent = open.peek();
        return parent != null
                && !parent.isStates
                && parent.start.is(Event.ID.MappingStart)
                && parent.children.size() % 2 == 1
                && parent.children.get(parent.children.size() - 1) instanceof Scalar key
                && key.text().equals("states");
    }

    private boolean isWithinLimits(Event event, int depth) {
        if (size > limits.get(Limit.FILE_SIZE)) {
            String message = "with its aliases expanded, the file is larger than %,d bytes";
            limits.report(Limit.FILE_SIZE, place(event), message, findings);
            return false;
        }
        if (level() + depth > limits.get(Limit.NESTING)) {
            limits.report(Limit.NESTING, place(event), "lists and maps are nested more than %,d deep", findings);
            return false;
        }
        if (level() + depth > ReadingBudget.MAX_DEPTH) {
            budget.reportTooDeep("lists and maps", place(event));
            return false;
        }
        return true;
    }

    private void close(OpenCollection done) {
        // A block collection has no bracket, so it starts where its first child does.
        SourceSpan place = done.start.isFlow() || done.children.isEmpty()
                ? place(done.start)
                : done.children.get(0).place();
        YamlNode node = done.start.is(Event.ID.SequenceStart)
                ? new Sequence(place, List.copyOf(done.children))
                : MappingBuilder.of(place, done.children, findings);
        finish(
                done.start,
                done.start.getTag(),
                new MeasuredNode(node, size - done.sizeBefore, budget.spent() - done.partsBefore, done.depth + 1));
    }

    private void finish(NodeEvent event, @Nullable String tag, MeasuredNode built) {
        MeasuredNode kept = built;
        if (tag != null) {
            sawTag = true;
            findings.add(
                    DiagnosticCode.SYNTAX,
                    place(event),
                    "YAML reads a leading '!' as a tag, which would change this value",
                    "quote this value");
            kept = new MeasuredNode(new Faulty(place(event)), 1, 1, 0);
        }
        if (event.getAnchor() != null) {
            budget.spend(1, kept.node().place());
            // An alias refers to the anchor that was written last. A list or map is finished after its contents, so its
            // anchor must not replace an anchor of the same name within it.
            anchors.merge(event.getAnchor(), kept, (other, own) -> event instanceof ScalarEvent ? own : other);
        }
        attach(kept);
    }

    private void attach(MeasuredNode built) {
        OpenCollection parent = open.peek();
        if (parent == null) {
            documents.add(built.node());
        } else {
            parent.children.add(built.node());
            parent.depth = Math.max(parent.depth, built.depth());
        }
    }

    private SourceSpan place(Event event) {
        return place(event.getStartMark().getIndex(), event);
    }

    /**
     * Returns the span from {@code start} to the end of an event. The mark's own line number is not used, because
     * SnakeYAML also ends a line at characters that editors show within a line, such as U+2028.
     */
    private SourceSpan place(int start, Event event) {
        return source.place(
                start, source.text().codePointCount(start, event.getEndMark().getIndex()));
    }
}
