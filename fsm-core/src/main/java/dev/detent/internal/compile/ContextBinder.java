package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.compile.resolve.FieldChecker;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Getter;
import dev.detent.internal.expr.Type;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the accessor of each {@code context} field: the accessor that the user bound, or else the one that has the
 * field's name.
 */
public final class ContextBinder {
    private ContextBinder() {}

    public static Map<String, Getter> bind(
            FieldDeclarations declarations, Class<?> context, Map<String, Getter> given, Findings findings) {
        Map<String, Getter> getters = new HashMap<>();
        for (FieldDeclaration field : declarations.context()) {
            Name name = field.name();
            Type type = FieldChecker.checked(field).map(Field::type).orElse(null);
            Getter getter = given.containsKey(name.text()) ? given.get(name.text()) : find(name, context, findings);
            if (getter != null && type != null && !getter.mayReturn(type)) {
                findings.add(
                        DiagnosticCode.TYPE_MISMATCH,
                        name.place(),
                        quote(name.text()) + " is " + type.phrase() + ", but its accessor gives "
                                + getter.javaType().getSimpleName(),
                        "change the field's type, or bind another accessor with .accessor(name, ...)");
            } else if (getter != null) {
                getters.put(name.text(), getter);
            }
        }
        return getters;
    }

    private static @Nullable Getter find(Name name, Class<?> context, Findings findings) {
        String key = name.text();
        if (Map.class.isAssignableFrom(context)) {
            return new Getter(Object.class, owner -> ((Map<?, ?>) owner).get(key), null);
        }
        String help = "add the method " + key + "(), or bind one with .accessor(name, ...)";
        try {
            Getter getter = Getter.named(context, key).orElse(null);
            if (getter == null) {
                List<String> methods = Getter.accessors(context)
                        .map(Method::getName)
                        .map(method -> method.replaceFirst("^(get|is)(?=\\p{Lu})", ""))
                        .toList();
                String message = context == Void.class
                        ? "the workflow has no context class to read " + quote(key) + " from"
                        : context.getSimpleName() + " has no accessor for the context field " + quote(key);
                findings.add(
                        DiagnosticCode.UNBOUND_NAME,
                        name.place(),
                        message,
                        NameSuggester.nearest(key, methods)
                                .map(NameSuggester::didYouMean)
                                .orElse(help));
            }
            return getter;
        } catch (BadValueException inaccessible) {
            findings.add(
                    DiagnosticCode.UNBOUND_NAME,
                    name.place(),
                    inaccessible.getMessage(),
                    "or bind it with .accessor(name, ...)");
            return null;
        }
    }
}
