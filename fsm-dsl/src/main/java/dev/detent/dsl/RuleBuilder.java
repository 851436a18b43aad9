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
 * Declares one rule. Call {@link #given} if the rule has a condition, and then end the rule with {@link #forbid},
 * {@link #never} or {@link #must}. The rule is proven when the workflow is checked or compiled.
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

    /**
     * Ends the rule with the claim that no single step leaves the state {@code from} and later enters the state
     * {@code to}. The states that are nested in those two states count too.
     */
    public WorkflowBuilder<S, E, C> forbid(S from, S to) {
        // This avoids stateName(), which would record a mention: naming a state in a rule must not declare it.
        NameMapping<S> states = declared.assembler.states();
        return end(new Rule.Forbid(CallSite.name(states.nameOf(from)), CallSite.name(states.nameOf(to))));
    }

    /**
     * Ends the rule with the claim that no consecutive part of any run matches the pattern. A leading {@code ^} anchors
     * the pattern to the start of the run.
     */
    public WorkflowBuilder<S, E, C> never(String pattern) {
        return end(new Rule.Never(CallSite.excerpt(pattern)));
    }

    /**
     * Ends the rule with the claim that every run which comes to rest in an accepting state matches the pattern from
     * start to end.
     */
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
                    DiagnosticCode.SYNTAX, name.place(), "this rule is incomplete", "call forbid(), never() or must()");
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
