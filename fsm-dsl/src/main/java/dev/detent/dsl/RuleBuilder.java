package dev.detent.dsl;

import dev.detent.internal.binding.NameMapping;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Rule;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.expr.ParsedExpression;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One rule: any {@link #given}, ended by {@link #forbid}, {@link #never} or {@link #must}. It is proven when the
 * workflow is checked or compiled.
 *
 * <pre>{@code
 * .rule("large sums need the director").given("amount > 1000").never("SUBMIT [^COUNTERSIGN]* @PAYING")
 * }</pre>
 */
public final class RuleBuilder<S, E, C> {
    private final WorkflowBuilder<S, E, C> workflow;
    private final DefinitionCollector<S, E, C> declared;
    private final Name name;
    private @Nullable SourceExcerpt given;
    private Rule.@Nullable Claim claim;

    RuleBuilder(WorkflowBuilder<S, E, C> workflow, DefinitionCollector<S, E, C> declared, Name name) {
        this.workflow = workflow;
        this.declared = declared;
        this.name = name;
    }

    /** Limits the rule to instances whose starting data satisfies an expression. */
    public RuleBuilder<S, E, C> given(String expression) {
        given = CallSite.excerpt(expression);
        return this;
    }

    /** No step leaves the one state and later enters the other; states within them count too. */
    public WorkflowBuilder<S, E, C> forbid(S from, S to) {
        // Not mentions: a rule declares no state.
        NameMapping<S> states = declared.assembler.states();
        return end(new Rule.Forbid(CallSite.name(states.nameOf(from)), CallSite.name(states.nameOf(to))));
    }

    /** No stretch of any run matches the pattern. A leading {@code ^} ties it to the start. */
    public WorkflowBuilder<S, E, C> never(String pattern) {
        return end(new Rule.Never(CallSite.excerpt(pattern)));
    }

    /** Every run that rests in an accepting state matches the pattern as a whole. */
    public WorkflowBuilder<S, E, C> must(String pattern) {
        return end(new Rule.Must(CallSite.excerpt(pattern)));
    }

    private WorkflowBuilder<S, E, C> end(Rule.Claim made) {
        claim = made;
        return workflow;
    }

    Optional<Rule> build(Limits limits, Findings findings) {
        if (claim == null) {
            findings.add(
                    DiagnosticCode.SYNTAX, name.place(), "this rule is not ended", "call forbid(), never() or must()");
            return Optional.empty();
        }
        return Optional.of(new Rule(
                name,
                name.place(),
                claim,
                given == null
                        ? null
                        : ParsedExpression.parse(given, limits, findings).orElse(null)));
    }
}
