package dev.detent.internal.yaml;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Requirement;
import dev.detent.internal.definition.TimerDeclaration;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.definition.Transition.Trigger;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one transition. */
final class TransitionReader {
    private static final List<String> TRIGGERS =
            List.of("on", "after", "at", "every", "always", "done", "failed", "epsilon");
    private static final List<String> TIMERS = List.of("after", "at", "every");

    private TransitionReader() {}

    static Transition read(SourceSpan place, MapReader reader) {
        // A missing key is reported only if all the keys were read, because an unreadable key may be the missing one.
        boolean keysKnown = !reader.isPartial();
        if (keysKnown && !reader.has("from")) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    place,
                    "this transition has no 'from'",
                    "name its source, or write from: \"*\"");
        }
        Trigger trigger = trigger(place, reader);
        List<Name> sources = reader.nonEmptyNames("from");
        List<Name> events = reader.nonEmptyNames("on");
        ParsedExpression guard = guard(reader);
        ParsedTemplate reason = reader.template("reason");
        List<Requirement> requirements = requirements(reader);
        List<Effect> effects = EffectReader.read(reader);

        List<Name> targets = reader.nonEmptyNames("to");
        String description = reader.text("description");
        TimerDeclaration timer = timer(reader);
        boolean internal = reader.flag("internal");
        return Transition.builder(place)
                .description(description)
                .sources(sources)
                .trigger(trigger)
                .events(events)
                .timer(timer)
                .catchUp(reader.flag("catchUp"))
                .guard(guard)
                .reason(reason)
                .requirements(requirements)
                .effects(effects)
                .targets(targets)
                .internal(internal)
                .partial(reader.isPartial())
                .build();
    }

    private static @Nullable ParsedExpression guard(MapReader reader) {
        return reader.node("if")
                .flatMap(node -> reader.parseExpression(reader.excerpt(node, "'if'", "a guard")))
                .orElse(null);
    }

    private static List<Requirement> requirements(MapReader transition) {
        List<Requirement> requirements = new ArrayList<>();
        for (YamlNode item : transition.items("require")) {
            if (!(item instanceof YamlNode.Mapping map)) {
                transition
                        .parseExpression(transition.excerpt(item, transition.roleOfItem("require"), "a condition"))
                        .ifPresent(condition -> requirements.add(new Requirement(condition, null)));
                continue;
            }
            MapReader reader = transition.nested(map, AllowedKeys.REQUIREMENT);
            if (!reader.has("if") && !reader.isPartial()) {
                reader.report(
                        DiagnosticCode.SYNTAX,
                        map.place(),
                        "this requirement has no 'if'",
                        "write it as {if: condition, reason: text}");
            }
            ParsedExpression condition = guard(reader);
            ParsedTemplate reason = reader.template("reason");
            if (condition != null) {
                requirements.add(new Requirement(condition, reason));
            }
            transition.markPartial(reader.isPartial());
        }
        return List.copyOf(requirements);
    }

    private static @Nullable TimerDeclaration timer(MapReader reader) {
        Name calendar = reader.name("calendar").orElse(null);
        Optional<TimerDeclaration.Kind> kind = Stream.of(TimerDeclaration.Kind.values())
                .filter(candidate -> reader.has(MessageText.kebabCase(candidate)))
                .findFirst();
        if (kind.isEmpty() && calendar != null && !reader.isPartial()) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    reader.placeOf("calendar"),
                    "only a timer can follow a calendar, and this transition has no 'after', 'at' or 'every'",
                    "remove 'calendar'");
        }
        return kind.map(found -> reader.timer(found, calendar)).orElse(null);
    }

    private static Trigger trigger(SourceSpan place, MapReader reader) {
        List<String> keys = new ArrayList<>(TRIGGERS);
        keys.removeIf(key -> !((key.equals("on") || TIMERS.contains(key)) ? reader.has(key) : reader.flag(key)));
        if (keys.size() > 1) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    reader.placeOf(keys.get(1)),
                    "a transition needs exactly one trigger, but this has " + MessageText.list(keys),
                    "keep one, or write a transition for each");
        } else if (keys.isEmpty() && !reader.isPartial()) {
            reader.report(
                    DiagnosticCode.SYNTAX,
                    place,
                    "this transition has no trigger",
                    "add 'on' with an event, 'after' with a duration, or one of 'always', 'done' and 'failed'");
        }
        if (keys.isEmpty() || keys.contains("on")) {
            return Trigger.EVENT;
        }
        return TIMERS.contains(keys.get(0))
                ? Trigger.TIMER
                : Trigger.valueOf(keys.get(0).toUpperCase(Locale.ROOT));
    }
}
