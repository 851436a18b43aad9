package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.expr.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables that a document declares, and the names of all its data fields, including the generated ones. */
final class ScriptVariables {
    /** The names that mean something else in Detent's expressions. A variable's field gets another name. */
    private static final Set<String> RESERVED = Set.of("event", "context", "now", "in");

    private static final Set<String> SYSTEM = Set.of("_event", "_sessionid", "_name", "_ioprocessors", "_x");
    private static final Set<String> WITHOUT_TYPE = Set.of("null", "undefined", "NaN", "Infinity");
    private static final Set<String> BUILT_IN = Set.of("true", "false", "typeof", "In", "Math");
    private static final Pattern NAME = Pattern.compile(ScriptParser.NAME);

    private final Set<String> declared;
    private final Map<String, Term> fields = new HashMap<>();
    private final Set<String> refused = new HashSet<>();
    private final Set<String> neverAssigned = new HashSet<>();

    ScriptVariables(Set<String> declared) {
        this.declared = declared;
    }

    static boolean canBeDeclared(String id) {
        return NAME.matcher(id).matches()
                && Stream.of(SYSTEM, WITHOUT_TYPE, BUILT_IN).noneMatch(own -> own.contains(id));
    }

    boolean isDeclared(String id) {
        return declared.contains(id);
    }

    /** Gives a variable its type, and returns its field. */
    Term define(String id, Type.Kind type, boolean mayBeUndefined) {
        Term field = Term.leaf(
                mayBeUndefined ? Term.Form.OPTIONAL_FIELD : Term.Form.FIELD,
                type,
                RESERVED.contains(id) ? unusedName(id + "_") : id);
        fields.put(id, field);
        return field;
    }

    /** Notes that a variable's declaration has been reported, so that its uses are not. */
    void refuse(String id) {
        refused.add(id);
    }

    /** Notes that a variable has no starting value and no assignment. It has no field. */
    void defineAsUndefined(String id) {
        neverAssigned.add(id);
    }

    boolean isAlwaysUndefined(String id) {
        return neverAssigned.contains(id);
    }

    /** Returns the name, followed by as many underscores as make it differ from every variable. */
    String unusedName(String wanted) {
        String name = wanted;
        while (declared.contains(name)) {
            name += "_";
        }
        return name;
    }

    static void requireNoSystemVariable(String name) {
        if (SYSTEM.contains(ownerOf(name))) {
            throw new UntranslatableException(
                    "the system variable " + quote(ownerOf(name)) + " has no declared type",
                    "to read a payload, write the workflow in YAML, where an event declares its fields");
        }
    }

    private static String ownerOf(String name) {
        return name.split("[.\\[]", 2)[0];
    }

    /**
     * Returns the field of a variable.
     *
     * @throws UntranslatableException if there is none
     */
    Term field(String name) {
        Term field = fields.get(name);
        if (field != null) {
            return field;
        }
        requireNoSystemVariable(name);
        String owner = ownerOf(name);
        if (refused.contains(owner)) {
            throw new UntranslatableException("its declaration is not supported", null);
        }
        if (WITHOUT_TYPE.contains(name)) {
            throw new UntranslatableException(
                    quote(name) + " is not a whole number, a string or a boolean", "use a value such as 0 or ''");
        }
        if (!owner.equals(name)) {
            throw new UntranslatableException("there are no arrays or objects", "give each value a <data> of its own");
        }
        throw declared.contains(name)
                ? new UntranslatableException(
                        quote(name) + " has no value here whose type is known",
                        "give its <data> an 'expr', ahead of any <data> that reads it")
                : new UntranslatableException(
                        "no <data> declares " + quote(name), "declare it, as in <data id=\"count\" expr=\"0\"/>");
    }
}
