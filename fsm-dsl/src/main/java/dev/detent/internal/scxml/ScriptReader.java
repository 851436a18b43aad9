package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Limit;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.FieldScope;
import dev.detent.internal.expr.Type;
import dev.detent.internal.expr.TypeChecker;
import dev.detent.internal.input.ReadingBudget;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Reads the attributes that contain expressions. A method that returns empty has reported why. */
final class ScriptReader {
    private static final Set<String> ECMASCRIPT = Set.of("ecmascript", "javascript", "js");

    private final AttributeValueReader values;
    private final ReadingBudget budget;
    private final ScriptVariables variables;
    private final String language;

    ScriptReader(Element root, ScriptVariables variables, AttributeValueReader values, ReadingBudget budget) {
        this.values = values;
        this.budget = budget;
        this.variables = variables;
        language = root.attribute("datamodel")
                .map(named -> named.value().text().strip())
                .orElse("ecmascript");
    }

    /** Reads a {@code cond}. One that only asks about states means the same in every data model. */
    Optional<Term> condition(Attribute cond) {
        return ConditionTranslator.rewrite(cond.value().text().strip(), variables::isDeclared)
                .map(text -> switch (text) {
                    case "true" -> Term.TRUE;
                    case "false" -> Term.FALSE;
                    default -> Term.states(text, cond.valuePlace());
                })
                .or(() -> read(cond, "condition", ScriptTranslator::condition));
    }

    Optional<Term> value(Attribute expr) {
        return read(expr, "expression", ScriptTranslator::value);
    }

    /** Returns the type of an expression, or empty if it cannot be translated. This method reports nothing. */
    Optional<Type.Kind> typeOf(Attribute expr) {
        try {
            return Optional.of(translate(expr, ScriptTranslator::value).type());
        } catch (UntranslatableException | ScriptParser.TooDeepScriptException reportedWhenItIsRead) {
            return Optional.empty();
        }
    }

    /**
     * Returns the {@linkplain ScriptTranslator#textParts parts of an expression's text}, or none if it cannot be
     * translated. This method reports nothing, and leaves the budget of the reading as it is.
     */
    List<Term> textParts(Attribute expr) {
        try {
            requireEcmaScript();
            return new ScriptTranslator(variables, expr.valuePlace())
                    .textParts(ScriptParser.parse(
                            expr.value().text(), () -> {}, budget.limits().get(Limit.NESTING)));
        } catch (UntranslatableException | ScriptParser.TooDeepScriptException noValue) {
            return List.of();
        }
    }

    /** Reads an expression that must have the same value each time, given the values of some fields. */
    Optional<Object> constant(Attribute expr, Map<Term, Term> known, String help) {
        return value(expr)
                .flatMap(term -> values.expression(term.substituted(known), expr.valuePlace()))
                .flatMap(parsed -> {
                    FieldScope nothing = new FieldScope(
                            List.of(), null, List.of(), Set.of(), (state, place) -> -1, new FieldScope.Index());
                    if (TypeChecker.check(parsed, nothing, new Findings()).orElse(null) instanceof Expr.Literal found) {
                        return Optional.of(found.value());
                    }
                    refuse(expr, "expression", "its value cannot be worked out when the workflow loads", help);
                    return Optional.empty();
                });
    }

    /** Returns the field that a {@code location}, or a name in a {@code namelist}, stands for. */
    Optional<Term> location(Name name) {
        try {
            requireEcmaScript();
            return Optional.of(variables.field(name.text()));
        } catch (UntranslatableException refusal) {
            report("the location " + quote(name.text()), name.place(), refusal);
            return Optional.empty();
        }
    }

    /** Returns whether the document could declare variables, and has none of this name. */
    boolean isUndeclared(String name) {
        return isEcmaScript() && !variables.isDeclared(name);
    }

    void refuse(Attribute attribute, String noun, String reason, String help) {
        report(subject(attribute, noun), attribute.valuePlace(), new UntranslatableException(reason, help));
    }

    private Optional<Term> read(
            Attribute attribute, String noun, BiFunction<ScriptTranslator, ScriptNode, Term> translation) {
        try {
            return Optional.of(translate(attribute, translation));
        } catch (UntranslatableException refusal) {
            report(subject(attribute, noun), attribute.valuePlace(), refusal);
        } catch (ScriptParser.TooDeepScriptException tooDeep) {
            values.reportTooDeep(
                    attribute.valuePlace(),
                    "the expression is too deep for the nesting limit of %,d, or has over " + ReadingBudget.MAX_DEPTH
                            + " levels of operators");
        }
        return Optional.empty();
    }

    private Term translate(Attribute attribute, BiFunction<ScriptTranslator, ScriptNode, Term> translation) {
        requireEcmaScript();
        SourceSpan place = attribute.valuePlace();
        ScriptNode tree = ScriptParser.parse(
                attribute.value().text(),
                () -> budget.spend(1, place),
                budget.limits().get(Limit.NESTING));
        requireNoSystemVariable(tree);
        Term term = translation.apply(new ScriptTranslator(variables, place), tree);
        // A term can be far larger than its text, and every later pass takes time for each of its parts.
        budget.spend(term.size(), place);
        return term;
    }

    /** Looks ahead, because the translation may stop silently at a variable whose declaration has been reported. */
    private static void requireNoSystemVariable(ScriptNode node) {
        if (node.kind() == ScriptNode.Kind.NAME) {
            ScriptVariables.requireNoSystemVariable(node.text());
        }
        for (ScriptNode operand : node.operands()) {
            requireNoSystemVariable(operand);
        }
    }

    private boolean isEcmaScript() {
        return ECMASCRIPT.contains(language.toLowerCase(Locale.ROOT));
    }

    private void requireEcmaScript() {
        if (!isEcmaScript()) {
            throw new UntranslatableException(
                    "the data model is " + quote(language),
                    "only datamodel=\"ecmascript\" has data; in any other, a condition is made of In('id'), true,"
                            + " false, !, &&, || and parentheses");
        }
    }

    private static String subject(Attribute attribute, String noun) {
        return "the " + noun + " " + quote(attribute.value().text().strip());
    }

    private void report(String subject, SourceSpan place, UntranslatableException refusal) {
        if (refusal.help == null) {
            values.noteReportedError();
        } else {
            values.report(
                    DiagnosticCode.UNSUPPORTED,
                    place,
                    subject + " is not supported: " + refusal.getMessage(),
                    refusal.help);
        }
    }
}
