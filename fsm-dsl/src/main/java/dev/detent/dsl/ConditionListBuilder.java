package dev.detent.dsl;

import dev.detent.internal.definition.Requirement;
import dev.detent.internal.definition.TransitionDefinitionBuilder;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.internal.expr.ParsedTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects the guard, the requirements and the reason of a transition. Nothing is parsed until they are built. */
final class ConditionListBuilder {
    private record Written(SourceExcerpt condition, SourceExcerpt reason) {}

    private final List<BiFunction<Limits, Findings, Optional<ParsedExpression>>> guards = new ArrayList<>();
    private final List<Written> requirements = new ArrayList<>();
    private @Nullable SourceExcerpt reason;

    void javaGuard(String name) {
        ParsedExpression call =
                ParsedExpression.javaGuard(name, CallSite.name(name).place());
        guards.add((limits, findings) -> Optional.of(call));
    }

    void guard(String expression) {
        SourceExcerpt text = CallSite.excerpt(expression);
        guards.add((limits, findings) -> ParsedExpression.parse(text, limits, findings));
    }

    void require(String condition, String ownReason) {
        requirements.add(new Written(CallSite.excerpt(condition), CallSite.excerpt(ownReason)));
    }

    void reason(String text) {
        reason = CallSite.excerpt(text);
    }

    /** Gives the conditions to a transition, and returns whether none of them had to be left out. */
    boolean addTo(TransitionDefinitionBuilder transition, SourceSpan place, Limits limits, Findings findings) {
        if (guards.size() > 1) {
            findings.add(DiagnosticCode.DUPLICATE_KEY, place, "this transition has two guards", "join them into one");
        }
        Function<SourceExcerpt, Optional<ParsedExpression>> parser =
                text -> ParsedExpression.parse(text, limits, findings);
        ParsedExpression guard =
                guards.isEmpty() ? null : guards.get(0).apply(limits, findings).orElse(null);
        List<Requirement> parsed = new ArrayList<>();
        for (Written written : requirements) {
            ParsedTemplate ownReason =
                    ParsedTemplate.parse(written.reason(), parser, findings).orElse(null);
            parser.apply(written.condition()).ifPresent(condition -> parsed.add(new Requirement(condition, ownReason)));
        }
        transition
                .guard(guard)
                .reason(
                        reason == null
                                ? null
                                : ParsedTemplate.parse(reason, parser, findings).orElse(null))
                .requirements(List.copyOf(parsed));
        return guards.size() == (guard == null ? 0 : 1) && parsed.size() == requirements.size();
    }
}
