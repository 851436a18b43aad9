package dev.detent.internal.console.operate;

import dev.detent.dsl.FieldText;
import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.RequestException;
import dev.detent.internal.console.http.Visitor;
import dev.detent.internal.console.view.Words;
import dev.detent.jdbc.InstanceQuery;
import dev.detent.jdbc.InstanceQuery.Comparison;
import dev.detent.jdbc.StoredWorkflow;
import dev.detent.model.FieldModel;
import dev.detent.model.WorkflowModel;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The conditions of a search, as its address has them. */
public record Filters(
        WorkflowModel model,
        List<String> states,
        List<String> tags,
        String olderThan,
        List<Where> conditions,
        boolean isParked,
        boolean isPaused) {
    /** The comparisons by their signs. A sign comes before any that it begins with. */
    public static final List<Map.Entry<String, Comparison>> SIGNS = List.of(
            Map.entry("=", Comparison.EQUAL),
            Map.entry("<=", Comparison.AT_MOST),
            Map.entry("<", Comparison.LESS_THAN),
            Map.entry(">=", Comparison.AT_LEAST),
            Map.entry(">", Comparison.GREATER_THAN));

    private static final Pattern CONDITION = Pattern.compile("(?s)([^<>=]+)(=|<=|<|>=|>)(.*)");

    /** A condition on a field, such as {@code total>=100}. */
    public record Where(FieldModel field, String sign, String value) {
        static Where parse(String text, WorkflowModel model) {
            Matcher parts = CONDITION.matcher(text);
            if (!parts.matches()) {
                throw RequestException.malformed(
                        "A condition has the form FIELD=VALUE, or the same with <, <=, > or >=.");
            }
            FieldModel field = model.data().stream()
                    .filter(own -> own.name().equals(parts.group(1)))
                    .findFirst()
                    .orElseThrow(
                            () -> RequestException.malformed("The workflow has no field '" + parts.group(1) + "'."));
            return new Where(field, parts.group(2), parts.group(3).replaceFirst("^\\\\", ""));
        }

        String text() {
            return textOf(field.name(), sign, value);
        }

        /** A backslash keeps a value's first character from being read as a part of the sign. */
        static String textOf(String field, String sign, String value) {
            return field + sign + (value.startsWith("=") || value.startsWith("\\") ? "\\" : "") + value;
        }

        public String shown() {
            return field.name() + " " + sign + " " + (field.isSensitive() ? Words.MASK : value);
        }

        InstanceQuery<String> narrow(InstanceQuery<String> query) {
            Comparison comparison = SIGNS.stream()
                    .filter(own -> own.getKey().equals(sign))
                    .findFirst()
                    .orElseThrow()
                    .getValue();
            FieldModel single =
                    field.type() == FieldModel.Type.LIST ? field.parts().get(0) : field;
            return query.where(field.name(), comparison, FieldText.read(single, value));
        }

        /** Leaves a sensitive value out. */
        @Override
        public String toString() {
            return shown();
        }
    }

    /** Reads the filters of an address, and the new condition of the form if one was filled in. */
    static Filters of(Request request, WorkflowModel model) {
        Stream<String> added = request.has("value")
                ? Stream.of(Where.textOf(request.text("field"), request.text("sign"), request.text("value")))
                : Stream.empty();
        return new Filters(
                model,
                given(request, "state"),
                given(request, "tag"),
                request.text("olderThan").strip(),
                Stream.concat(given(request, "where").stream(), added)
                        .distinct()
                        .map(text -> Where.parse(text, model))
                        .toList(),
                request.has("parked"),
                request.has("paused"));
    }

    private static List<String> given(Request request, String name) {
        return request.all(name).stream()
                .filter(value -> !value.isEmpty())
                .distinct()
                .toList();
    }

    /** Returns the query, or throws {@link IllegalArgumentException} if a condition does not fit the workflow. */
    InstanceQuery<String> query(StoredWorkflow workflow) {
        InstanceQuery<String> query = states.isEmpty() ? workflow.instances() : workflow.instancesIn(states.get(0));
        for (String state : states.stream().skip(1).toList()) {
            query = query.inState(state);
        }
        for (String tag : tags) {
            query = query.withTag(tag);
        }
        for (Where condition : conditions) {
            query = condition.narrow(query);
        }
        query = olderThan.isEmpty() ? query : query.olderThan(FieldText.readDuration(olderThan));
        query = isParked ? query.parked() : query;
        return isPaused ? query.paused() : query;
    }

    public Address address(Visitor visitor) {
        return withConditions(
                        Links.instances(model.name())
                                .withEach("state", states)
                                .withEach("tag", tags)
                                .withIf(!olderThan.isEmpty(), "olderThan", olderThan),
                        visitor)
                .withIf(isParked, "parked", true)
                .withIf(isPaused, "paused", true);
    }

    public Address withConditions(Address address, Visitor visitor) {
        return address.withEach("where", textsOf(false)).withEncrypted("where", textsOf(true), visitor);
    }

    private List<String> textsOf(boolean areSensitive) {
        return conditions.stream()
                .filter(condition -> condition.field().isSensitive() == areSensitive)
                .map(Where::text)
                .toList();
    }

    public Filters without(Where removed) {
        return new Filters(
                model,
                states,
                tags,
                olderThan,
                conditions.stream().filter(own -> !own.equals(removed)).toList(),
                isParked,
                isPaused);
    }

    /** Returns each condition in words. */
    public List<String> phrases() {
        return Stream.of(
                        states.stream().map(state -> "in " + state),
                        tags.stream().map(tag -> "tagged " + tag),
                        Stream.of("there for " + olderThan + " or longer").filter(phrase -> !olderThan.isEmpty()),
                        conditions.stream().map(Where::shown),
                        Stream.of("with parked work").filter(phrase -> isParked),
                        Stream.of("paused").filter(phrase -> isPaused))
                .flatMap(phrases -> phrases)
                .toList();
    }

    /** Returns the order of the matches in words, as {@link InstanceQuery} defines it. */
    public String order() {
        if (!isParked
                && !isPaused
                && !conditions.isEmpty()
                && conditions.stream().noneMatch(own -> own.sign().equals("="))) {
            return "by " + conditions.get(0).field().name();
        }
        return isParked || isPaused || (states.isEmpty() && tags.isEmpty()) ? "by id" : "the longest there first";
    }
}
