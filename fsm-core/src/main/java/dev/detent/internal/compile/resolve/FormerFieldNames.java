package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Checks the names under {@code was} and {@code dropped}. A stored value must have just one fate, so each name is
 * either a data field, a former name of one data field, or dropped.
 */
final class FormerFieldNames {
    private FormerFieldNames() {}

    static void check(FieldDeclarations declarations, Findings findings) {
        Set<String> declared =
                declarations.data().stream().map(field -> field.name().text()).collect(Collectors.toSet());
        Map<String, String> owners = new HashMap<>();
        for (FieldDeclaration field : declarations.data()) {
            String name = field.name().text();
            for (Name former : field.was()) {
                String owner = owners.putIfAbsent(former.text(), name);
                if (declared.contains(former.text())) {
                    report(
                            former,
                            "is a data field, so it cannot be a former name of " + quote(name),
                            "remove it from 'was', or remove that field",
                            findings);
                } else if (owner != null) {
                    report(
                            former,
                            "is already a former name of " + quote(owner),
                            "list it once: a stored value goes to one field",
                            findings);
                }
            }
        }
        Set<String> dropped = new HashSet<>();
        for (Name name : declarations.dropped()) {
            String owner = owners.get(name.text());
            if (declared.contains(name.text())) {
                report(
                        name,
                        "is a data field, so it cannot be dropped",
                        "remove it from 'dropped', or from 'data'",
                        findings);
            } else if (owner != null) {
                report(
                        name,
                        "is a former name of " + quote(owner) + ", so it cannot be dropped",
                        "remove it from 'dropped' to keep its values, or from 'was' to delete them",
                        findings);
            } else if (!dropped.add(name.text())) {
                report(name, "is dropped twice", "remove one", findings);
            }
        }
    }

    private static void report(Name name, String problem, String help, Findings findings) {
        findings.add(DiagnosticCode.DUPLICATE_KEY, name.place(), quote(name.text()) + " " + problem, help);
    }
}
