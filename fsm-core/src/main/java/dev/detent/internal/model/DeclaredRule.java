package dev.detent.internal.model;

import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Rule;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.model.RuleModel;
import dev.detent.model.SourcePosition;
import java.util.Optional;

record DeclaredRule(
        String name,
        Kind kind,
        Optional<String> given,
        Optional<String> pattern,
        Optional<String> source,
        Optional<String> target,
        SourcePosition position)
        implements RuleModel {

    static RuleModel of(Rule rule) {
        if (rule.claim() instanceof Rule.Forbid forbid) {
            return of(rule, Kind.FORBID, Optional.empty(), Optional.of(forbid));
        }
        if (rule.claim() instanceof Rule.Never never) {
            return of(rule, Kind.NEVER, Optional.of(never.pattern()), Optional.empty());
        }
        return of(rule, Kind.MUST, Optional.of(((Rule.Must) rule.claim()).pattern()), Optional.empty());
    }

    private static RuleModel of(Rule rule, Kind kind, Optional<SourceExcerpt> pattern, Optional<Rule.Forbid> forbid) {
        return new DeclaredRule(
                rule.name().text(),
                kind,
                Optional.ofNullable(rule.given()).map(ParsedExpression::text),
                pattern.map(SourceExcerpt::text),
                forbid.map(Rule.Forbid::from).map(Name::text),
                forbid.map(Rule.Forbid::to).map(Name::text),
                DeclarationPosition.of(rule.name().place()));
    }
}
