package dev.detent.internal.model;

import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.Rule;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.expr.ParsedExpression;
import dev.detent.model.RuleModel;
import dev.detent.model.SourcePosition;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

record DeclaredRule(
        String name,
        Kind kind,
        Optional<String> given,
        Optional<String> pattern,
        Optional<String> source,
        Optional<String> target,
        Optional<String> condition,
        List<String> goals,
        Optional<Duration> within,
        SourcePosition position)
        implements RuleModel {
    static RuleModel of(Rule rule) {
        Optional<Rule.Forbid> forbid = claimOf(rule, Rule.Forbid.class);
        Optional<Rule.Never> never = claimOf(rule, Rule.Never.class);
        Optional<Rule.Invariant> invariant = claimOf(rule, Rule.Invariant.class);
        Optional<Rule.Eventually> eventually = claimOf(rule, Rule.Eventually.class);
        return new DeclaredRule(
                rule.name().text(),
                Kind.valueOf(rule.claim().getClass().getSimpleName().toUpperCase(Locale.ROOT)),
                Optional.ofNullable(rule.given()).map(ParsedExpression::text),
                never.map(Rule.Never::pattern)
                        .or(() -> claimOf(rule, Rule.Must.class).map(Rule.Must::pattern))
                        .map(SourceExcerpt::text),
                forbid.map(Rule.Forbid::from)
                        .or(() -> invariant.map(Rule.Invariant::state))
                        .or(() -> eventually.map(Rule.Eventually::from))
                        .map(Name::text),
                forbid.map(Rule.Forbid::to).map(Name::text),
                invariant.map(own -> own.condition().text()),
                eventually.map(own -> Name.texts(own.targets())).orElse(List.of()),
                eventually.map(Rule.Eventually::within),
                DeclarationPosition.of(rule.name().place()));
    }

    private static <T extends Rule.Claim> Optional<T> claimOf(Rule rule, Class<T> kind) {
        return Optional.of(rule.claim()).filter(kind::isInstance).map(kind::cast);
    }
}
