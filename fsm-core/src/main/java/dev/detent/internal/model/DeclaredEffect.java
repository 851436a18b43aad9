package dev.detent.internal.model;

import dev.detent.internal.definition.Effect;
import dev.detent.model.EffectModel;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

record DeclaredEffect(Kind kind, Optional<String> name, Map<String, String> assignments) implements EffectModel {
    static List<EffectModel> allOf(List<Effect> effects) {
        return Effect.withoutLogs(effects).stream().map(DeclaredEffect::of).toList();
    }

    private static EffectModel of(Effect effect) {
        return new DeclaredEffect(
                Kind.valueOf(effect.kind().name()),
                effect.kind() == Effect.Kind.SET
                        ? Optional.empty()
                        : Optional.of(effect.name().text()),
                assignmentsOf(effect));
    }

    private static Map<String, String> assignmentsOf(Effect effect) {
        Map<String, String> assignments = new LinkedHashMap<>();
        for (Effect.Update update : effect.updates()) {
            assignments.put(update.field().text(), update.value().text());
        }
        return Collections.unmodifiableMap(assignments);
    }
}
