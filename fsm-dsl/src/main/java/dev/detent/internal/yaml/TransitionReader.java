package dev.detent.internal.yaml;

import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.model.Effect;
import dev.detent.internal.model.Name;
import dev.detent.internal.model.Transition;
import dev.detent.internal.model.Transition.Trigger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one transition. */
final class TransitionReader {
    private static final Pattern JAVA_GUARD =
            Pattern.compile("\\s*([\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*+)\\s*(\\(\\s*\\))?\\s*");

    private TransitionReader() {}

    static Transition read(Place place, Fields fields) {
        // A key that could not be read may have been the one that is missing.
        boolean keysKnown = !fields.isPartial();
        if (keysKnown && !fields.has("from")) {
            fields.report(Code.SYNTAX, place, "this transition has no 'from'", "name its source, or write from: \"*\"");
        }
        Trigger trigger = trigger(place, fields);
        List<Name> sources = fields.someNames("from");
        List<Name> events = fields.someNames("on");
        Name guard = guard(fields);
        String reason = fields.text("reason");
        List<Effect> effects = effects(fields);
        List<Name> targets = fields.someNames("to");
        String description = fields.text("description");
        return new Transition(
                place, description, sources, trigger, events, guard, reason, effects, targets, fields.isPartial());
    }

    static List<Effect> effects(Fields fields) {
        return Stream.of(Effect.Kind.values())
                .flatMap(kind -> fields.names(Words.kebab(kind)).stream().map(name -> new Effect(kind, name)))
                .toList();
    }

    private static Trigger trigger(Place place, Fields fields) {
        List<String> keys = Stream.of("on", "always", "epsilon")
                .filter(key -> key.equals("on") ? fields.has(key) : fields.flag(key))
                .toList();
        if (keys.size() > 1) {
            fields.report(
                    Code.SYNTAX,
                    fields.placeOf(keys.get(1)),
                    "a transition has one trigger, but this has " + Words.list(keys),
                    "keep one, or write a transition for each");
        } else if (keys.isEmpty() && !fields.isPartial()) {
            fields.report(
                    Code.SYNTAX, place, "this transition has no trigger", "add 'on' with an event, or 'always: true'");
        }
        if (keys.isEmpty() || keys.contains("on")) {
            return Trigger.EVENT;
        }
        return keys.contains("always") ? Trigger.ALWAYS : Trigger.EPSILON;
    }

    private static @Nullable Name guard(Fields fields) {
        YamlNode node = fields.node("if").orElse(null);
        if (node == null) {
            return null;
        }
        if (!(node instanceof YamlNode.Scalar text) || text.text().isBlank()) {
            fields.mismatch(node, "'if'", "a guard", "call a Java guard, as in 'if: inStock()'");
            return null;
        }
        Matcher call = JAVA_GUARD.matcher(text.text());
        if (call.matches() && call.group(2) != null) {
            return new Name(call.group(1), text.place());
        }
        fields.report(
                Code.UNSUPPORTED,
                text.place(),
                "guard expressions are not supported yet",
                call.matches()
                        ? "to call a Java guard, write " + call.group(1) + "()"
                        : "call one Java guard, as in 'if: inStock()'");
        return null;
    }
}
