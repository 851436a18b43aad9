package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Expr.Origin;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.FieldScope;
import dev.detent.internal.expr.Type;
import dev.detent.internal.table.WorkflowFields;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks declared fields: their names, bounds and defaults. A faulty part is reported and left out. */
final class FieldChecker {
    private static final Set<String> RESERVED = Set.of("event", "context", "true", "false", "in");
    private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\p{M}\\p{N}_$]*+");

    private final Findings findings;
    private final Set<String> faulty = new HashSet<>();

    private final Set<FieldDeclaration> sensitive;

    /** Creates a checker, given the result of the {@link SensitivityAnalysis}. */
    FieldChecker(Set<FieldDeclaration> sensitive, Findings findings) {
        this.sensitive = sensitive;
        this.findings = findings;
    }

    WorkflowFields check(FieldDeclarations declarations) {
        FormerFieldNames.check(declarations, findings);
        Map<String, List<Field>> payloads = new HashMap<>();
        declarations.payloads().forEach((event, fields) -> payloads.put(event, check(fields, Origin.EVENT)));
        return new WorkflowFields(
                check(declarations.data(), Origin.DATA),
                check(declarations.context(), Origin.CONTEXT),
                payloads,
                Name.texts(declarations.dropped()));
    }

    /** Returns the names of the fields whose type is unknown, spelled as they are in expressions. */
    Set<String> faulty() {
        return faulty;
    }

    List<Field> check(List<FieldDeclaration> declarations, Origin origin) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (FieldDeclaration declared : declarations) {
            Name name = declared.name();
            Type type = declared.type();
            if (origin != Origin.EVENT
                    && (!NAME.matcher(name.text()).matches()
                            || (origin == Origin.DATA && RESERVED.contains(name.text())))) {
                findings.add(
                        DiagnosticCode.SYNTAX,
                        name.place(),
                        "expressions cannot refer to a field named " + quote(name.text()),
                        "use letters, digits and '_', and none of the words event, context, true, false and in");
            }
            if (origin != Origin.DATA && !declared.was().isEmpty()) {
                findings.add(
                        DiagnosticCode.UNKNOWN_KEY,
                        declared.was().get(0).place(),
                        "only a data field can have former names, and " + quote(name.text()) + " is not one",
                        "remove 'was'");
            }
            if (type == null) {
                faulty.add(FieldScope.written(origin, name.text()));
            } else if (fields.putIfAbsent(name.text(), check(declared, type)) != null) {
                findings.add(
                        DiagnosticCode.DUPLICATE_KEY,
                        name.place(),
                        "the field " + quote(name.text()) + " is declared twice",
                        "remove one");
            }
        }
        return List.copyOf(fields.values());
    }

    private Field check(FieldDeclaration declared, Type type) {
        String name = declared.name().text();
        List<String> allowed = declared.allowed().stream().distinct().toList();
        Number min = bound(declared, new Field("min", type, List.of(), null, null, null), declared.min());
        Number max = bound(declared, new Field("max", type, List.of(), null, min, null), declared.max());
        Object given = declared.defaultValue();
        Object defaultValue =
                given == null ? null : accepted(declared, new Field("default", type, allowed, null, min, max), given);
        return new Field(
                name, type, allowed, defaultValue, min, max, sensitive.contains(declared), Name.texts(declared.was()));
    }

    private @Nullable Number bound(FieldDeclaration declared, Field setting, @Nullable Object given) {
        if (given != null && !setting.type().isNumeric()) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    declared.name().place(),
                    quote(declared.name().text()) + " is " + setting.type().phrase() + ", so it cannot have a "
                            + setting.name(),
                    "only an int or a decimal has bounds");
            return null;
        }
        return given == null ? null : (Number) accepted(declared, setting, given);
    }

    private @Nullable Object accepted(FieldDeclaration declared, Field setting, Object given) {
        try {
            return setting.accept(given);
        } catch (BadValueException bad) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    declared.name().place(),
                    "in the field " + quote(declared.name().text()) + ", " + bad.getMessage(),
                    "give it a value that the field allows");
            return null;
        }
    }
}
