package dev.detent.internal.expr;

import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.Expr.Origin;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields that an expression may read.
 *
 * @param event the payload fields; null where there is no event, as for {@code always}, entry and exit
 * @param faulty the fields whose declarations have been reported as errors, spelled as in expressions. Uses of these
 *     fields are not reported again
 */
public record FieldScope(
        List<Field> data,
        @Nullable List<Field> event,
        List<Field> context,
        Set<String> faulty,
        States states,
        Index index) {
    /**
     * Caches the positions of fields by name, which are computed once for each list of fields. All the scopes of a
     * workflow share one index.
     */
    public static final class Index {
        private final IdentityHashMap<List<Field>, Map<String, Integer>> positions = new IdentityHashMap<>();

        private Optional<Integer> find(List<Field> fields, String name) {
            return Optional.ofNullable(
                    positions.computeIfAbsent(fields, Index::positionsIn).get(name));
        }

        private static Map<String, Integer> positionsIn(List<Field> fields) {
            Map<String, Integer> byName = new HashMap<>();
            fields.forEach(field -> byName.put(field.name(), byName.size()));
            return byName;
        }
    }

    /** Finds the state that {@code active()} names. */
    public interface States {
        /** Returns the number of the state, or a negative number after reporting why the name cannot be resolved. */
        int resolve(String name, SourceSpan place);
    }

    List<Field> fields(Origin origin) {
        return switch (origin) {
            case DATA -> data;
            case EVENT -> requireNonNullElse(event, List.of());
            case CONTEXT -> context;
        };
    }

    public Optional<Expr.Read> find(Origin origin, String name) {
        List<Field> fields = fields(origin);
        return index.find(fields, name).map(position -> new Expr.Read(origin, position, fields.get(position)));
    }

    /** Returns this scope with one more data field, which hides a field of the same name. */
    public FieldScope withData(Field added) {
        return new FieldScope(
                Stream.concat(data.stream(), Stream.of(added)).toList(), event, context, faulty, states, index);
    }

    /** Returns whether a data field has this name, even one whose declaration is faulty. */
    boolean declares(String name) {
        return find(Origin.DATA, name).isPresent() || faulty.contains(name);
    }

    public static String written(Origin origin, String name) {
        return origin == Origin.DATA ? name : MessageText.kebabCase(origin) + "." + name;
    }

    /** Returns the help text for a diagnostic about an unknown field. */
    String help(Origin origin, String name) {
        for (Origin other : Origin.values()) {
            if (find(other, name).isPresent()) {
                return NameSuggester.didYouMean(written(other, name));
            }
        }
        if (origin == Origin.EVENT && event == null) {
            return "there is no event here: only a transition with 'on', or a task's 'done' or 'failed', can read one";
        }
        return NameSuggester.nearest(name, Field.names(fields(origin)))
                .map(near -> NameSuggester.didYouMean(written(origin, near)))
                .orElse(
                        switch (origin) {
                            case DATA ->
                                "declare it under 'data'; or write " + name + "() for a Java guard, or '\"" + name
                                        + "\"' for a string";
                            case EVENT ->
                                "declare it under 'events', for each event taken here, or under a task's 'result'";
                            case CONTEXT -> "declare it under 'context'";
                        });
    }
}
