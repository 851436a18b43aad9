package dev.detent.internal.format;

import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.input.Input;
import dev.detent.internal.scxml.ScxmlSource;
import dev.detent.internal.yaml.YamlSource;
import java.util.Locale;

/** Tells SCXML from YAML by the ending of the file's name. */
public final class Formats {
    private Formats() {}

    public static FrontEnd readerOf(Input input) {
        return isScxml(input.name()) ? new ScxmlSource(input) : new YamlSource(input);
    }

    public static boolean isScxml(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return name.endsWith(".scxml") || name.endsWith(".xml");
    }
}
