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
        return effects.stream().map(DeclaredEffect::of).toList();
    }

    private static EffectModel of(Effect effect) {
        Optional<String> name = Optional.of(effect.name().text());
        return switch (effect.kind()) {
            case SET -> new DeclaredEffect(Kind.SET, Optional.empty(), assignmentsOf(effect));
            case DO -> new DeclaredEffect(Kind.DO, name, Map.of());
            case RAISE -> new DeclaredEffect(Kind.RAISE, name, Map.of());
            case EMIT -> new DeclaredEffect(Kind.EMIT, name, Map.of());
        };
    }

    private static Map<String, String> assignmentsOf(Effect set) {
        Map<String, String> assignments = new LinkedHashMap<>();
        for (Effect.Update update : set.updates()) {
            assignments.put(update.field().text(), update.value().text());
        }
        return Collections.unmodifiableMap(assignments);
    }
}
