package dev.detent.internal.diagram;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A label in UML's notation, {@code event [guard] / actions}. Each part may be empty.
 *
 * <p>A slash that has text directly after it belongs to the event, as in {@code open/update} or {@code POST /pay},
 * unless it comes first or follows a guard. So do brackets in the middle of the event.
 */
record ArrowLabel(String event, List<String> guards, String actions) {
    private static final Pattern ACTION_NAME = Pattern.compile("([\\p{L}_$][\\p{L}\\p{M}\\p{N}_$.-]*+)(?:\\(\\))?+");

    private static final Pattern AFTER_GUARD = Pattern.compile(" *+(?:$|/|\\[)");

    static ArrowLabel parse(String text) {
        StringBuilder event = new StringBuilder();
        List<String> guards = new ArrayList<>();
        int[] closers = closers(text);
        boolean followsGuard = false;
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) == '/' && (event.isEmpty() || followsGuard || text.startsWith(" ", at + 1))) {
                return withActions(event.toString().strip(), guards, text, at + 1, closers);
            }
            int end = Math.max(at, closers[at]);
            if (text.charAt(at) == '[' && end > at + 1 && (event.isEmpty() || endsEvent(text, at, end))) {
                guards.add(text.substring(at + 1, end).strip());
                followsGuard = true;
            } else if (text.charAt(at) != ' ') {
                event.append(text, at, end + 1);
                followsGuard = false;
            } else if (!event.isEmpty() && event.charAt(event.length() - 1) != ' ') {
                event.append(' ');
            }
            at = end;
        }
        return new ArrowLabel(event.toString().strip(), guards, "");
    }

    /** Returns the label whose actions begin at an offset. A guard may have been written after the actions. */
    private static ArrowLabel withActions(String event, List<String> guards, String text, int start, int[] closers) {
        for (int at = start + 1; at < text.length() - 2; at++) {
            if (text.startsWith(" [", at - 1) && closers[at] == text.length() - 1) {
                guards.add(text.substring(at + 1, text.length() - 1).strip());
                return new ArrowLabel(event, guards, text.substring(start, at).strip());
            }
        }
        return new ArrowLabel(event, guards, text.substring(start).strip());
    }

    /** Tells a guard from brackets that belong to the event, as in {@code press [Enter] twice} or {@code step[1]}. */
    private static boolean endsEvent(String text, int open, int close) {
        boolean isIndex = text.charAt(open - 1) != ' ' && Character.isDigit(text.charAt(open + 1));
        return !isIndex
                && AFTER_GUARD.matcher(text).region(close + 1, text.length()).lookingAt();
    }

    /** Returns, for the offset of each bracket that is opened and closed, the offset that closes it; otherwise 0. */
    private static int[] closers(String text) {
        int[] closers = new int[text.length()];
        for (String pair : List.of("()", "[]")) {
            int[] open = new int[text.length()];
            int depth = 0;
            for (int at = 0; at < text.length(); at++) {
                if (text.charAt(at) == pair.charAt(0)) {
                    open[depth++] = at;
                } else if (text.charAt(at) == pair.charAt(1) && depth > 0) {
                    closers[open[--depth]] = at;
                }
            }
        }
        return closers;
    }

    /** Splits a text at its commas and semicolons, apart from those between brackets. */
    static List<String> items(String text) {
        List<String> items = new ArrayList<>();
        int[] closers = closers(text);
        int start = 0;
        for (int at = 0; at <= text.length(); at = at < text.length() ? Math.max(at, closers[at]) + 1 : at + 1) {
            if (at == text.length() || text.charAt(at) == ',' || text.charAt(at) == ';') {
                items.add(text.substring(start, at).strip());
                start = at + 1;
            }
        }
        return items.stream().filter(item -> !item.isEmpty()).toList();
    }

    /** Returns the actions of a list of names. Any other text is the name of one action. */
    static List<Effect> actionsOf(String text, SourceSpan place) {
        List<Matcher> names = items(text).stream().map(ACTION_NAME::matcher).toList();
        Stream<String> actions =
                names.stream().allMatch(Matcher::matches) ? names.stream().map(name -> name.group(1)) : Stream.of(text);
        return actions.map(name -> new Effect(Effect.Kind.DO, new Name(name, place)))
                .toList();
    }

    /** Gives an arrow the event and the guards of this label. */
    void setEventAndGuards(DiagramArrow arrow) {
        if (!event.isEmpty()) {
            arrow.setTrigger(DiagramArrow.Trigger.EVENT, event);
        }
        guards.stream()
                .filter(guard -> !guard.isEmpty())
                .forEach(guard -> arrow.guards.add(new DiagramArrow.Guard(guard, false)));
    }
}
