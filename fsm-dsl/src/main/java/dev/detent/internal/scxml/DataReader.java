package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.expr.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads a document's {@code <data>} elements as data fields. A field has the type of its starting value or, if it has
 * none, of the first value that is assigned to it.
 */
final class DataReader {
    /** Matches a name that is not that of a property. */
    private static final Pattern VARIABLE = Pattern.compile("(?<![.\\p{L}\\p{M}\\p{N}_$])" + ScriptParser.NAME);

    private final ScriptVariables variables;
    private final ScriptReader scripts;
    private final AttributeValueReader values;
    private final Supplier<Set<String>> idsWithContent;
    private final Set<String> seen = new HashSet<>();
    private final Map<String, Name> untyped = new HashMap<>();
    private final Map<Term, Term> startingValues = new HashMap<>();
    private final List<FieldDeclaration> fields = new ArrayList<>();

    DataReader(
            ScriptVariables variables,
            ScriptReader scripts,
            AttributeValueReader values,
            Supplier<Set<String>> idsWithContent) {
        this.variables = variables;
        this.scripts = scripts;
        this.values = values;
        this.idsWithContent = idsWithContent;
    }

    static Set<String> declaredIds(Element root) {
        return descendants(root, "data").stream()
                .flatMap(data -> data.attribute("id").stream())
                .map(id -> id.value().text().strip())
                .collect(Collectors.toSet());
    }

    /** Defines the variables, and returns their fields. A variable that is never given a value has no field. */
    List<FieldDeclaration> read(Element root) {
        boolean isLate = root.attribute("binding")
                .filter(binding -> binding.value().text().strip().equals("late"))
                .isPresent();
        for (Element child : root.children()) {
            descendants(child, "data")
                    .forEach(data -> read(data, isLate && !child.name().equals("datamodel")));
        }
        if (!untyped.isEmpty()) {
            inferTypes(root);
        }
        return fields;
    }

    private void inferTypes(Element root) {
        List<Element> assigns = descendants(root, "assign");
        Set<String> assigned = assigns.stream().map(DataReader::locationOf).collect(Collectors.toSet());
        // An element that has been reported and removed, such as a <script>, may have assigned to a variable.
        untyped.keySet().stream()
                .filter(id -> !assigned.contains(id))
                .forEach(root.partial() ? variables::refuse : variables::defineAsUndefined);
        for (Element assign : assigns) {
            Name id = untyped.get(locationOf(assign));
            if (id != null) {
                assign.attribute("expr").flatMap(scripts::typeOf).ifPresent(type -> {
                    untyped.remove(id.text());
                    declare(id, type, null);
                });
            }
        }
        // Such an assignment is reported for a fault of its own, so the uses of its variable are not.
        assigns.stream()
                .filter(assign -> untyped.containsKey(locationOf(assign)) && !mentionsUntyped(assign))
                .forEach(assign -> variables.refuse(locationOf(assign)));
    }

    private static String locationOf(Element assign) {
        return assign.attribute("location")
                .map(given -> given.value().text().strip())
                .orElse("");
    }

    private boolean mentionsUntyped(Element assign) {
        return assign.attribute("expr").stream()
                .flatMap(expr -> VARIABLE.matcher(expr.value().text()).results())
                .anyMatch(name -> untyped.containsKey(name.group()));
    }

    private void read(Element data, boolean isBoundLate) {
        Name id = values.required(data, "id", "name the variable")
                .flatMap(given -> values.name(data, "id"))
                .orElse(null);
        if (id == null) {
            return;
        }
        if (!seen.add(id.text())) {
            values.report(
                    DiagnosticCode.DUPLICATE_KEY, id.place(), quote(id.text()) + " is declared twice", "remove one");
            return;
        }
        int errors = values.errorCount();
        Attribute expr = data.attribute("expr").orElse(null);
        if (data.attribute("src").isPresent()) {
            refuse(data, "with 'src'", "no other file is opened; write the value as 'expr'");
        } else if (!ScriptVariables.canBeDeclared(id.text())) {
            refuse(data, "with the id " + quote(id.text()), "give it a name that is free for an ECMAScript variable");
        } else if (isBoundLate) {
            refuse(data, "within a state, with binding=\"late\",", "move it under <scxml>, and assign it in <onentry>");
        } else if (expr != null && !expr.value().text().strip().equals("undefined")) {
            scripts.constant(expr, startingValues, "let it read only the <data> above it that have an 'expr'")
                    .ifPresent(value -> start(id, value, expr));
        } else if (!data.partial() && idsWithContent.get().contains(id.text())) {
            refuse(data, "with content", "write a whole number, a string or a boolean as 'expr'");
        } else if (!data.partial()) {
            untyped.put(id.text(), id);
        }
        if (values.errorCount() > errors || data.partial()) {
            variables.refuse(id.text());
        }
    }

    private void start(Name id, Object value, Attribute expr) {
        if (value instanceof Long number && (number > ExactIntegers.MAX || number < -ExactIntegers.MAX)) {
            scripts.refuse(expr, "expression", "its value has more than 15 digits", "count in a larger unit");
            return;
        }
        Term literal = value instanceof Long number
                ? Term.number(number)
                : value instanceof String text ? Term.string(text) : value.equals(true) ? Term.TRUE : Term.FALSE;
        startingValues.put(declare(id, literal.type(), value), literal);
    }

    private Term declare(Name id, Type.Kind type, @Nullable Object start) {
        Term field = variables.define(id.text(), type, start == null);
        FieldDeclaration declared = FieldDeclaration.of(new Name(field.text(), id.place()), type, List.of())
                .orElse(start);
        fields.add(type == Type.Kind.INT ? declared.within(-ExactIntegers.MAX, ExactIntegers.MAX) : declared);
        return field;
    }

    private void refuse(Element data, String what, String help) {
        values.report(DiagnosticCode.UNSUPPORTED, data.place(), "<data> " + what + " is not supported", help);
    }

    private static List<Element> descendants(Element outer, String name) {
        List<Element> found = new ArrayList<>();
        collect(outer, name, found);
        return found;
    }

    private static void collect(Element outer, String name, List<Element> found) {
        for (Element child : outer.children()) {
            if (child.name().equals(name)) {
                found.add(child);
            }
            collect(child, name, found);
        }
    }
}
