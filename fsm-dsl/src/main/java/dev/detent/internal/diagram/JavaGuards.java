package dev.detent.internal.diagram;

import static dev.detent.internal.diagnostic.MessageText.quote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Writes the guards of a diagram as calls of Java, because a diagram declares no data that an expression could read.
 * Names joined by {@code !}, {@code &&} and {@code ||} keep their form, and any other text gets a name of its own.
 */
final class JavaGuards {
    private static final String NAME = "[\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*+";
    private static final String OPERAND = "!?+ *+" + NAME + "(?:\\(\\))?+";
    private static final Pattern LOGIC = Pattern.compile(OPERAND + "(?: *+(?:&&|\\|\\|) *+" + OPERAND + "){0,20}+");
    private static final Pattern CALL = Pattern.compile("(" + NAME + ")(?:\\(\\))?+");

    /** The words that an expression cannot use as the name of a Java guard. */
    private static final Set<String> RESERVED = Set.of(
            "true",
            "false",
            "null",
            "in",
            "active",
            "has",
            "size",
            "sum",
            "min",
            "max",
            "round",
            "timestamp",
            "duration");

    private final Remarks remarks;
    private final UniqueNames names = new UniqueNames();
    private final Map<String, String> byText = new HashMap<>();

    JavaGuards(StateDiagram diagram) {
        remarks = diagram.remarks;
        RESERVED.forEach(names::reserve);
        diagram.arrows.stream()
                .flatMap(arrow -> arrow.guards.stream())
                .filter(JavaGuards::isLogic)
                .flatMap(guard -> CALL.matcher(guard.text()).results())
                .forEach(call -> names.reserve(call.group(1)));
    }

    private static boolean isLogic(DiagramArrow.Guard guard) {
        return !guard.isCode()
                && LOGIC.matcher(guard.text()).matches()
                && CALL.matcher(guard.text()).results().noneMatch(call -> RESERVED.contains(call.group(1)));
    }

    /** Returns a name that no other guard has. */
    String newName(String words) {
        String name = JavaNames.camelCase(words);
        return names.next(
                name.isEmpty() ? "guard" : RESERVED.contains(name) ? JavaNames.camelCase("is " + name) : name);
    }

    /** Returns an expression for each guard of an arrow. */
    List<String> expressions(DiagramArrow arrow) {
        List<String> expressions = new ArrayList<>();
        for (DiagramArrow.Guard guard :
                arrow.guards.stream().filter(guard -> !guard.isElse()).toList()) {
            if (isLogic(guard)) {
                expressions.add(CALL.matcher(guard.text()).replaceAll("$1()"));
            } else {
                String call = byText.computeIfAbsent(guard.text(), this::newName) + "()";
                remarks.add(arrow.place, "the guard " + quote(guard.text()) + " became the Java guard " + call);
                expressions.add(call);
            }
        }
        return expressions;
    }

    /** Returns the guards of an arrow that its expression shows only by a made-up name. */
    static List<String> renamed(DiagramArrow arrow) {
        return arrow.guards.stream()
                .filter(guard -> !guard.isElse() && !isLogic(guard))
                .map(DiagramArrow.Guard::text)
                .toList();
    }
}
