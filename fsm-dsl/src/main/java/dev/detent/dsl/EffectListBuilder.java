package dev.detent.dsl;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.expr.ParsedExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The effects of a transition, an entry or an exit, as a builder is told them. Expressions are parsed on building. */
final class EffectListBuilder {
    private record Setting(Name field, SourceExcerpt value) {}

    /** Each is an effect, or the entries of one {@code set}. */
    private final List<BiFunction<Limits, Findings, Optional<Effect>>> effects = new ArrayList<>();

    /** The {@code set} that further entries join. */
    private @Nullable List<Setting> open;

    private final boolean oneSet;

    /** @param oneSet whether all entries make one {@code set}; else only those given in a row do */
    EffectListBuilder(boolean oneSet) {
        this.oneSet = oneSet;
    }

    void add(Effect.Kind kind, Name name) {
        effects.add((limits, findings) -> Optional.of(new Effect(kind, name)));
        open = oneSet ? open : null;
    }

    void set(String field, String expression) {
        if (open == null) {
            List<Setting> settings = new ArrayList<>();
            open = settings;
            effects.add((limits, findings) -> Effect.setting(settings.stream()
                    .flatMap(setting -> ParsedExpression.parse(setting.value(), limits, findings)
                            .map(value -> new Effect.Update(setting.field(), value))
                            .stream())
                    .toList()));
        }
        open.add(new Setting(CallSite.name(field), CallSite.excerpt(expression)));
    }

    List<Effect> build(Limits limits, Findings findings) {
        return effects.stream()
                .flatMap(effect -> effect.apply(limits, findings).stream())
                .toList();
    }
}
