package dev.detent.internal.format;

import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.scxml.ScxmlRecognizer;
import dev.detent.internal.scxml.ScxmlSource;
import dev.detent.internal.yaml.YamlSource;
import java.util.Locale;

/** Decides from a file's extension whether the file is SCXML or YAML. */
public final class Formats {
    private Formats() {}

    public static FrontEnd readerOf(TextInput input) {
        return isScxml(input.name()) ? new ScxmlSource(input) : new YamlSource(input);
    }

    /**
     * Returns whether a file may be a workflow. The result is false only if the file is clearly something else, such as
     * a service's settings. A workflow with mistakes gives true, so that checking the file reports the mistakes.
     *
     * @throws java.io.UncheckedIOException if the file cannot be opened
     */
    public static boolean mayBeWorkflow(TextInput input, Limits limits) {
        if (!isScxml(input.name())) {
            return new YamlSource(input).mayBeWorkflow(limits);
        }
        return input.name().toLowerCase(Locale.ROOT).endsWith(".scxml") || ScxmlRecognizer.mayBeWorkflow(input, limits);
    }

    public static boolean isScxml(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return name.endsWith(".scxml") || name.endsWith(".xml");
    }
}
