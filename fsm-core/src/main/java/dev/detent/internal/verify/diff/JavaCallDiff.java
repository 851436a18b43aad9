package dev.detent.internal.verify.diff;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.expr.Field;
import dev.detent.internal.table.JavaCode;
import dev.detent.internal.table.Table;
import dev.detent.internal.verify.search.JavaCall;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compares the Java that one stimulus called in two workflows. The same code must be called, and must see the same
 * event, payload, data and states. Guards and context fields change nothing, so their order between two actions does
 * not matter. But each of them may throw, so it is a difference if only one workflow asks one.
 */
final class JavaCallDiff {
    private final Table before;
    private final Table after;
    private final StateNameMapping names;

    /**
     * The data fields that both workflows have, but with different types, such as int in one and decimal in the other.
     */
    private final List<String> retyped;

    JavaCallDiff(Table before, Table after, StateNameMapping names) {
        this.before = before;
        this.after = after;
        this.names = names;
        retyped = Field.names(before.fields().data().stream()
                .filter(field -> ObservationDiff.field(after, field.name())
                        .filter(other -> !other.type().equals(field.type()))
                        .isPresent())
                .toList());
    }

    /** Returns a sentence on the first difference; empty if the Java could not tell the two apart. */
    Optional<String> between(List<JavaCall> oldCalls, List<JavaCall> newCalls) {
        List<JavaCall> old = inCanonicalOrder(oldCalls);
        List<JavaCall> next = inCanonicalOrder(newCalls);
        for (int i = 0; i < Math.max(old.size(), next.size()); i++) {
            if (i >= old.size()
                    || i >= next.size()
                    || !old.get(i).code().equals(next.get(i).code())) {
                return Optional.of(ObservationDiff.sentence(calls(old, i), calls(next, i)));
            }
        }
        return IntStream.range(0, old.size())
                .mapToObj(i -> between(old.get(i), next.get(i)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Returns the calls with each segment between two actions sorted. Calls of the same code keep their order. */
    private static List<JavaCall> inCanonicalOrder(List<JavaCall> calls) {
        List<JavaCall> sorted = new ArrayList<>(calls);
        int first = 0;
        for (int end = 0; end <= sorted.size(); end++) {
            if (end == sorted.size() || sorted.get(end).isAction()) {
                sorted.subList(first, end).sort(Comparator.comparing(JavaCall::code, JavaCode.ORDER));
                first = end + 1;
            }
        }
        return sorted;
    }

    private static String calls(List<JavaCall> calls, int position) {
        return position < calls.size() ? "goes on to " + calls.get(position).code() : "calls no more Java";
    }

    private Optional<String> between(JavaCall oldCall, JavaCall newCall) {
        JavaCall.View old = oldCall.view();
        JavaCall.View next = newCall.view();
        if (old == null || next == null) {
            return Optional.empty();
        }
        JavaCode code = oldCall.code();
        return differ(code, event(old), event(next))
                .or(() -> differ(code, payload(old), payload(next)))
                .or(() -> inData(code, old, next))
                .or(() -> inState(code, "source", old.source(), next.source()))
                .or(() -> inState(code, "target", old.target(), next.target()));
    }

    private static String event(JavaCall.View view) {
        return view.event() == null ? "no event" : "the event " + quote(view.event());
    }

    private static String payload(JavaCall.View view) {
        Object payload = view.payload().get().orElse(null);
        if (payload instanceof Map<?, ?> fields) {
            Map<String, Object> sorted = new TreeMap<>();
            fields.forEach((name, value) -> sorted.put(name.toString(), value));
            return "the payload " + typed(sorted);
        }
        return payload == null ? "no payload" : "the payload that was sent";
    }

    private Optional<String> inData(JavaCode code, JavaCall.View old, JavaCall.View next) {
        return Stream.of(old.assigned(), next.assigned(), retyped)
                .flatMap(Collection::stream)
                .distinct()
                .sorted()
                .flatMap(name -> value(before, old, name)
                        .flatMap(one -> value(after, next, name).flatMap(other -> differ(code, one, other)))
                        .stream())
                .findFirst();
    }

    /**
     * Returns a data field's value as Java sees it, or empty if the table has no such field. A field that only one
     * workflow has is compared when the step has ended, if it is set at all.
     */
    private static Optional<String> value(Table table, JavaCall.View view, String name) {
        return ObservationDiff.field(table, name)
                .map(field -> typed(Map.of(name, view.data().apply(field))));
    }

    /**
     * Returns the values as text in which only equal values look the same: a decimal has a point, and no more digits
     * than it needs.
     */
    private static String typed(Map<String, Object> values) {
        Map<String, Object> written = new TreeMap<>(values);
        written.replaceAll((name, value) -> value instanceof BigDecimal number
                ? number.setScale(Math.max(1, number.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY)
                : value);
        return MessageText.flowYaml(written);
    }

    private Optional<String> inState(JavaCode code, String end, @Nullable String old, @Nullable String next) {
        return names.correspond(code, old, next)
                ? Optional.empty()
                : Optional.of(sees(code, state(end, old), state(end, next)));
    }

    private static String state(String end, @Nullable String name) {
        return name == null ? "no single " + end : "the " + end + " " + quote(name);
    }

    private static Optional<String> differ(JavaCode code, String old, String next) {
        return old.equals(next) ? Optional.empty() : Optional.of(sees(code, old, next));
    }

    private static String sees(JavaCode code, String old, String next) {
        return code + " sees " + old + " in the old, but " + next + " in the new";
    }
}
