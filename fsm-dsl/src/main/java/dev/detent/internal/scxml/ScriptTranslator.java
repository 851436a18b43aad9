package dev.detent.internal.scxml;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.StringLiterals;
import dev.detent.internal.expr.Type;
import dev.detent.internal.scxml.ScriptNode.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * Translates an ECMAScript expression into a term with the same meaning. Each method throws {@link
 * UntranslatableException} if there is no such term.
 */
final class ScriptTranslator {
    private static final int MAX_EXPONENT = 8;

    private final ScriptVariables variables;
    private final SourceSpan place;

    ScriptTranslator(ScriptVariables variables, SourceSpan place) {
        this.variables = variables;
        this.place = place;
    }

    /** Returns the name that {@code typeof} gives a value of this type. */
    static String nameOf(Type.Kind type) {
        return type == Type.Kind.INT ? "number" : type == Type.Kind.BOOL ? "boolean" : "string";
    }

    /** Returns whether the expression is truthy. */
    Term condition(ScriptNode node) {
        if (node.is(Kind.BINARY, "&&") || node.is(Kind.BINARY, "||")) {
            return chain(node, each(node, this::condition));
        }
        if (isAlwaysUndefined(node)) {
            return Term.FALSE;
        }
        Term value = value(node);
        Term falsy = value.type() == Type.Kind.INT ? Term.number(0) : Term.string("");
        return Term.all(List.of(
                value.isDefined(), value.type() == Type.Kind.BOOL ? value : Term.comparison(value, "!=", falsy)));
    }

    Term value(ScriptNode node) {
        return switch (node.kind()) {
            case NUMBER -> Term.number(number(node.text()));
            case STRING -> Term.string(string(node));
            case NAME ->
                switch (node.text()) {
                    case "true" -> Term.TRUE;
                    case "false" -> Term.FALSE;
                    default -> variables.field(node.text());
                };
            case CALL -> call(node);
            case UNARY -> unary(node);
            case BINARY -> binary(node);
            case CONDITIONAL -> {
                Term ifTrue = value(node.operand(1));
                yield Term.choice(condition(node.operand(0)), ifTrue, alike(ifTrue, "?:", value(node.operand(2))));
            }
        };
    }

    /** Returns values whose texts, one after another, are the expression's text. A number may be added to a string. */
    List<Term> textParts(ScriptNode node) {
        if (!node.is(Kind.BINARY, "+")) {
            return List.of(value(node));
        }
        List<Term> parts = new ArrayList<>(textParts(node.operand(0)));
        parts.addAll(textParts(node.operand(1)));
        return parts.stream().anyMatch(part -> part.type() == Type.Kind.STRING)
                ? parts
                : List.of(Term.calculation(numeric(parts.get(0), "+"), "+", numeric(parts.get(1), "+")));
    }

    private boolean isAlwaysUndefined(ScriptNode node) {
        return node.kind() == Kind.NAME && variables.isAlwaysUndefined(node.text());
    }

    private static long number(String text) {
        double value = Double.parseDouble(text.matches("0[xX].*") ? text + "p0" : text);
        if (value != Math.rint(value) || value > (double) ExactIntegers.MAX || text.matches("0[0-9].*")) {
            throw new UntranslatableException(
                    quote(text) + " is not a whole number of up to 15 digits, with no leading zero",
                    "ECMAScript rounds other numbers; count in a smaller unit, such as cents");
        }
        return (long) value;
    }

    private static String string(ScriptNode literal) {
        return StringLiterals.read(literal.text())
                .orElseThrow(() -> new UntranslatableException(
                        "a string has an unknown escape", "the escapes are \\\\ \\\" \\' \\n \\r \\t and \\uXXXX"));
    }

    private Term unary(ScriptNode node) {
        if (node.text().equals("!")) {
            return condition(node.operand(0)).negated();
        }
        if (node.text().equals("typeof") && isAlwaysUndefined(node.operand(0))) {
            return Term.string("undefined");
        }
        Term operand = value(node.operand(0));
        return switch (node.text()) {
            case "typeof" ->
                Term.choice(operand.isDefined(), Term.string(nameOf(operand.type())), Term.string("undefined"));
            case "-" -> minus(numeric(operand, "-"));
            // The sum fails for an undefined operand, which ECMAScript turns into NaN.
            default -> Term.calculation(Term.number(0), "+", numeric(operand, "+"));
        };
    }

    private static Term minus(Term number) {
        return number.form() == Term.Form.LITERAL
                ? Term.number(-Long.parseLong(number.text()))
                : Term.of(Term.Form.PREFIX, Type.Kind.INT, "-", List.of(number));
    }

    private Term binary(ScriptNode node) {
        String operator = node.text();
        if (operator.equals("&&") || operator.equals("||")) {
            List<Term> operands = each(node, this::value);
            if (operands.stream()
                    .anyMatch(own ->
                            own.type() != Type.Kind.BOOL || !own.isDefined().equals(Term.TRUE))) {
                throw new UntranslatableException(
                        quote(operator) + " gives one of its operands, which may not be a boolean", "write it with ?:");
            }
            return chain(node, operands);
        }
        if (operator.startsWith("=") || operator.startsWith("!")) {
            Term equal = equality(node, operator.length() == 3);
            return operator.startsWith("!") ? equal.negated() : equal;
        }
        Term left = value(node.operand(0));
        Term right = value(node.operand(1));
        return switch (operator) {
            case "+" -> Term.calculation(ordered(left, operator), operator, alike(left, operator, right));
            case "-", "*" -> Term.calculation(numeric(left, operator), operator, numeric(right, operator));
            case "%" -> Term.calculation(numeric(left, operator), operator, divisor(right));
            case "/" ->
                throw new UntranslatableException(
                        "'/' can give a fraction, which ECMAScript rounds", "multiply the other side instead");
            default ->
                Term.all(List.of(
                        left.isDefined(),
                        right.isDefined(),
                        Term.comparison(ordered(left, operator), operator, alike(left, operator, right))));
        };
    }

    private Term equality(ScriptNode node, boolean isStrict) {
        for (int side = 0; side < 2; side++) {
            boolean isNull = node.operand(side).is(Kind.NAME, "null");
            if (isNull || node.operand(side).is(Kind.NAME, "undefined")) {
                ScriptNode other = node.operand(1 - side);
                Term isUndefined = isAlwaysUndefined(other)
                        ? Term.TRUE
                        : value(other).isDefined().negated();
                return isNull && isStrict ? Term.FALSE : isUndefined;
            }
        }
        Term left = value(node.operand(0));
        Term right = value(node.operand(1));
        Term same = isStrict && left.type() != right.type()
                ? Term.FALSE
                : Term.comparison(left, "==", alike(left, node.text(), right));
        return Term.any(List.of(
                Term.all(List.of(left.isDefined(), right.isDefined(), same)),
                Term.all(List.of(left.isDefined().negated(), right.isDefined().negated()))));
    }

    private Term call(ScriptNode node) {
        String function = node.text();
        int count = node.operands().size();
        if (function.equals("In") && count == 1 && node.operand(0).kind() == Kind.STRING) {
            return Term.states("active(" + StringLiterals.write(string(node.operand(0))) + ")", place);
        }
        if ((function.equals("Math.min") || function.equals("Math.max")) && count >= 2) {
            List<Term> numbers = each(node, own -> numeric(value(own), function));
            return Term.of(Term.Form.CALL, Type.Kind.INT, function.substring("Math.".length()), numbers);
        }
        if (function.equals("Math.abs") && count == 1) {
            Term number = numeric(value(node.operand(0)), function);
            return Term.of(Term.Form.CALL, Type.Kind.INT, "max", List.of(number, minus(number)));
        }
        if (function.equals("Math.pow") && count == 2 && node.operand(1).kind() == Kind.NUMBER) {
            long exponent = number(node.operand(1).text());
            if (exponent >= 2 && exponent <= MAX_EXPONENT) {
                return Collections.nCopies((int) exponent, numeric(value(node.operand(0)), function)).stream()
                        .reduce((product, base) -> Term.calculation(product, "*", base))
                        .orElseThrow();
            }
        }
        throw new UntranslatableException(
                "this call of " + quote(function) + " has no equivalent",
                "the functions are In('id'), Math.min, Math.max, Math.abs, and Math.pow with an exponent from 2 to "
                        + MAX_EXPONENT);
    }

    private static Term chain(ScriptNode node, List<Term> conditions) {
        return node.text().equals("&&") ? Term.all(conditions) : Term.any(conditions);
    }

    private static List<Term> each(ScriptNode node, Function<ScriptNode, Term> translation) {
        List<Term> terms = new ArrayList<>();
        for (ScriptNode operand : node.operands()) {
            terms.add(translation.apply(operand));
        }
        return terms;
    }

    private static Term divisor(Term term) {
        if (term.form() != Term.Form.LITERAL || numeric(term, "%").equals(Term.number(0))) {
            throw new UntranslatableException("'%' gives NaN for a divisor of 0", "write a number as the divisor");
        }
        return term;
    }

    private static Term numeric(Term term, String operator) {
        if (term.type() != Type.Kind.INT) {
            throw new UntranslatableException(
                    quote(operator) + " would convert a " + nameOf(term.type()) + " to a number", "give it numbers");
        }
        return term;
    }

    private static Term ordered(Term term, String operator) {
        return term.type() == Type.Kind.STRING ? term : numeric(term, operator);
    }

    /** Returns the second operand, which must have the type of the first. */
    private static Term alike(Term first, String operator, Term second) {
        if (first.type() != second.type()) {
            throw new UntranslatableException(
                    quote(operator) + " mixes a " + nameOf(first.type()) + " and a " + nameOf(second.type()),
                    "give it values of one type");
        }
        return second;
    }
}
