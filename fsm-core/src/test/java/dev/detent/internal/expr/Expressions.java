package dev.detent.internal.expr;

import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compiles and runs expressions over data fields, without a workflow. */
public record Expressions(List<Field> fields) {
    public static Field field(String name, Type type) {
        return Field.of(name, type);
    }

    public Expr compile(String text, Type type) {
        Findings findings = new Findings();
        SourceText source = new SourceText("test", text);
        return ParsedExpression.parse(
                        new SourceExcerpt(text, offset -> SourceSpan.at(source, offset)), Limits.DEFAULT, findings)
                .flatMap(formula -> TypeChecker.check(
                        formula,
                        type,
                        "it",
                        new FieldScope(fields, null, List.of(), Set.of(), (state, place) -> -1, new FieldScope.Index()),
                        findings))
                .orElseThrow(() -> new AssertionError(findings.list()));
    }

    /** The value, or "fails" for an overflow or a zero divisor. */
    public Object run(Expr expr, Map<String, Object> values) {
        Environment environment = new Environment();
        environment.dataSlots = Slots.of(fields, values);
        try {
            return new Evaluator(name -> null, Map.of(), Map.of()).value(expr).evaluate(environment);
        } catch (ArithmeticException e) {
            return "fails";
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
