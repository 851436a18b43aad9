package dev.detent.internal.yaml;

import dev.detent.internal.diagnostic.MessageText;

/** What a YAML file is read as, for the help on mistakes that come before its keys. */
enum FileKind {
    WORKFLOW("states"),
    GRAMMAR("rules");

    private final String requiredKey;

    FileKind(String requiredKey) {
        this.requiredKey = requiredKey;
    }

    String noun() {
        return MessageText.kebabCase(this);
    }

    String minimum() {
        return "a " + noun() + " needs at least " + MessageText.quote(requiredKey);
    }
}
