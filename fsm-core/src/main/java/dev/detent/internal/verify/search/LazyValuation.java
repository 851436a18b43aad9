package dev.detent.internal.verify.search;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.ValueConversion;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that one stimulus of a real run depends on, each chosen when it is first needed. All the workflows that
 * take the stimulus share one valuation.
 */
public final class LazyValuation {
    /** Stands for a field that is left out, and so has its default. */
    static final Object ABSENT = new Object();

    /** The settings and the budget that all the steps of one search share. */
    public record SearchParameters(
            SearchScope scope,
            FieldUsage uses,
            CandidateValues candidateValues,
            ChoiceEnumerator choices,
            Set<SearchOption> options) {
        public SearchParameters(
                SearchScope scope, FieldUsage uses, CandidateValues candidateValues, ChoiceEnumerator choices) {
            this(scope, uses, candidateValues, choices, Set.of());
        }
    }

    private final SearchParameters terms;
    private final Map<SearchVariable, Object> earlier;
    private final List<SearchState> sides;
    private final Map<SearchVariable, Object> chosen = new LinkedHashMap<>();

    /**
     * Creates a valuation in which nothing has been chosen yet.
     *
     * @param earlier the values that earlier steps chose and that still apply
     */
    LazyValuation(SearchParameters terms, Map<SearchVariable, Object> earlier, List<SearchState> sides) {
        this.terms = terms;
        this.earlier = earlier;
        this.sides = sides;
    }

    /** Returns the values that have been chosen for this stimulus. */
    Map<SearchVariable, Object> chosen() {
        return chosen;
    }

    /**
     * Returns the chosen values that later steps must keep. A starting value no longer matters once every workflow has
     * overwritten it.
     */
    Map<SearchVariable, Object> retainedValues(List<SearchState> after) {
        Map<SearchVariable, Object> lasting = new HashMap<>(earlier);
        lasting.putAll(chosen);
        lasting.keySet().removeIf(variable -> switch (variable.kind()) {
            case EVENT, TIME -> true;
            case DATA -> after.stream().allMatch(side -> side.assigned().containsKey(variable.name()));
            case CONTEXT, GUARD -> terms.scope().allows(SearchScope.CHANGING);
        });
        return Map.copyOf(lasting);
    }

    /** Returns whether the search tracks the values that the data field is set to. */
    boolean isTracked(Field field) {
        return terms.uses().isAssigned(field.name());
    }

    FieldUsage uses() {
        return terms.uses();
    }

    SearchScope scope() {
        return terms.scope();
    }

    ChoiceEnumerator choices() {
        return terms.choices();
    }

    /**
     * Returns the answer of a Java guard, and chooses it if necessary.
     *
     * @param timesAsked how often the guard has been asked during this stimulus, including this time
     */
    boolean guard(String name, int timesAsked) {
        return (Boolean) valueOf(answer(SearchVariable.Kind.GUARD, name, timesAsked), () -> List.of(true, false));
    }

    Object context(Field field, int timesAsked) {
        return field(answer(SearchVariable.Kind.CONTEXT, field.name(), timesAsked), Expr.Origin.CONTEXT, field);
    }

    private SearchVariable answer(SearchVariable.Kind kind, String name, int timesAsked) {
        return new SearchVariable(kind, name, terms.scope().allows(SearchScope.VOLATILE) ? timesAsked : 0);
    }

    /** Returns the starting value of a data field, or the value of a payload field, converted to the field's type. */
    Object field(Expr.Origin origin, Field field) {
        return field(SearchVariable.of(origin, field.name()), origin, field);
    }

    private Object field(SearchVariable variable, Expr.Origin origin, Field field) {
        Object given = valueOf(variable, () -> options(origin, field));
        try {
            return field.accept(ABSENT.equals(given) ? null : given);
        } catch (BadValueException chosenForTheOtherWorkflow) {
            throw new ChoiceEnumerator.InfeasiblePathException();
        }
    }

    /** Chooses a whole payload for two workflows that declare it differently. The payload may fit only one of them. */
    void choosePayload(List<List<Field>> declarations) {
        Map<String, List<Object>> options = new LinkedHashMap<>();
        declarations.stream()
                .flatMap(List::stream)
                .forEach(field -> options.computeIfAbsent(field.name(), name -> new ArrayList<>(List.of(ABSENT)))
                        .addAll(terms.candidateValues().ofAnyField(Expr.Origin.EVENT, field, this::current)));
        declarations.get(0).stream()
                .filter(field -> Field.names(declarations.get(1)).contains(field.name()))
                .flatMap(field -> Stream.concat(
                        Stream.of(field),
                        declarations.get(1).stream()
                                .filter(other -> other.name().equals(field.name()))))
                .forEach(field ->
                        CandidateValues.boundaryValues(field).forEach(requireNonNull(options.get(field.name()))::add));
        options.forEach((name, values) -> valueOf(
                SearchVariable.of(Expr.Origin.EVENT, name),
                () -> values.stream().map(LazyValuation::asWritten).distinct().toList()));
    }

    /** Returns a value as it is read back from a written trace, where a whole decimal is an int and a time is text. */
    private static Object asWritten(Object value) {
        if (value instanceof Instant || value instanceof Duration) {
            return value.toString();
        }
        return Field.NO_VALUE.equals(value)
                ? ABSENT
                : value instanceof BigDecimal number && number.scale() <= 0
                        ? requireNonNullElse(ValueConversion.convert(number.toBigInteger(), Type.INT), value)
                        : value;
    }

    /** Returns the payload to send, with an arbitrary valid value for each required field that nothing has read. */
    Map<String, Object> payload(List<Field> declared) {
        Map<String, Object> payload = new LinkedHashMap<>();
        for (Field field : declared) {
            Object value = chosen.get(SearchVariable.of(Expr.Origin.EVENT, field.name()));
            if (isGiven(field, value)) {
                payload.put(
                        field.name(), value == null ? terms.candidateValues().any(Expr.Origin.EVENT, field) : value);
            }
        }
        return payload;
    }

    /** Returns whether a script must give a value for the field, where null means that none was chosen. */
    static boolean isGiven(Field field, @Nullable Object chosen) {
        return chosen == null ? field.isRequired() : !ABSENT.equals(chosen) && !Field.NO_VALUE.equals(chosen);
    }

    private Object valueOf(SearchVariable variable, Supplier<List<?>> options) {
        Object value = earlier.getOrDefault(variable, chosen.get(variable));
        if (value == null) {
            value = terms.choices().pick(options.get());
            chosen.put(variable, value);
        }
        return value;
    }

    private List<?> options(Expr.Origin origin, Field field) {
        Object byDefault = field.defaultValue();
        if (!field.isRequired()
                && origin == Expr.Origin.DATA
                && (terms.scope() == SearchScope.ORDINARY || terms.options().contains(SearchOption.KEEPS_DEFAULTS))
                && terms.uses().isAssigned(field.name())) {
            return List.of(ABSENT);
        }
        List<Object> candidateValues = terms.candidateValues().of(origin, field, this::current);
        return byDefault == null
                ? candidateValues
                : Stream.concat(
                                Stream.of(
                                        origin == Expr.Origin.CONTEXT
                                                        && terms.scope().allows(SearchScope.CHANGING)
                                                ? byDefault
                                                : ABSENT),
                                candidateValues.stream().filter(candidate -> !candidate.equals(byDefault)))
                        .toList();
    }

    private Stream<Object> current(SearchVariable field) {
        if (field.kind() == SearchVariable.Kind.TIME) {
            return Stream.of(Instant.ofEpochMilli(sides.get(0).timers().now()));
        }
        Stream<@Nullable Object> assigned = field.kind() == SearchVariable.Kind.DATA
                ? sides.stream().map(side -> side.assigned().get(field.name()))
                : Stream.empty();
        return Stream.concat(assigned, Stream.of(earlier.get(field), chosen.get(field)))
                .flatMap(Stream::ofNullable);
    }
}
