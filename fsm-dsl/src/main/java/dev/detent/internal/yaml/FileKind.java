package dev.detent.internal.yaml;

import dev.detent.internal.diagnostic.MessageText;

/** The kind of YAML file that is being read. The kind selects the help for errors found before any key is read. */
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

    String requiredKeyHelp() {
        return "a " + noun() + " needs at least " + MessageText.quote(requiredKey);
    }
}
