package dev.detent.internal.yaml;

import dev.detent.Limit;
import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.diagnostic.Code;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.Place;
import dev.detent.internal.diagnostic.Source;
import dev.detent.internal.diagnostic.Words;
import dev.detent.internal.model.Definition;
import dev.detent.internal.syntax.Language;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A workflow or a grammar in YAML: a file, a class path resource or a string. It is opened for each reading. */
public final class YamlSource implements FrontEnd {
    private interface Opener {
        InputStream open() throws IOException;
    }

    private final String name;
    private final String defaultWorkflowName;
    private final Opener opener;

    private YamlSource(String name, String fileName, Opener opener) {
        this.name = name;
        this.defaultWorkflowName = fileName.replaceFirst("(?<=.)\\.[^.]*$", "");
        this.opener = opener;
    }

    public static YamlSource file(Path path) {
        return new YamlSource(path.toString(), String.valueOf(path.getFileName()), () -> Files.newInputStream(path));
    }

    public static YamlSource resource(String resource, ClassLoader loader) {
        return new YamlSource(resource, resource.substring(resource.lastIndexOf('/') + 1), () -> {
            InputStream stream = loader.getResourceAsStream(resource.replaceFirst("^/", ""));
            if (stream == null) {
                throw new FileNotFoundException("it is not on the class path");
            }
            return stream;
        });
    }

    public static YamlSource text(String yaml) {
        byte[] bytes = yaml.getBytes(StandardCharsets.UTF_8);
        return new YamlSource("<string>", "workflow", () -> new ByteArrayInputStream(bytes));
    }

    /** @throws UncheckedIOException if the source cannot be opened */
    @Override
    public Optional<Definition> read(Limits limits, Findings findings) {
        return tree(FileKind.WORKFLOW, limits, findings)
                .flatMap(root -> DefinitionReader.read(root, defaultWorkflowName, limits, findings));
    }

    /**
     * Reads the source as a grammar, and builds its tables; empty after reporting why that cannot be done.
     *
     * @throws UncheckedIOException if the source cannot be opened
     */
    public Optional<Language> readGrammar(Limits limits, Findings findings) {
        return tree(FileKind.GRAMMAR, limits, findings).flatMap(root -> GrammarReader.read(root, limits, findings));
    }

    private Optional<YamlNode> tree(FileKind kind, Limits limits, Findings findings) {
        try (InputStream stream = opener.open()) {
            byte[] bytes = stream.readNBytes(limits.get(Limit.FILE_SIZE));
            if (stream.read() >= 0) {
                Place start = Place.startOf(new Source(name, ""));
                limits.report(Limit.FILE_SIZE, start, "the file is larger than %,d bytes", findings);
                return Optional.empty();
            }
            return decode(bytes, kind, findings).flatMap(source -> YamlTree.parse(source, kind, limits, findings));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + name + ": " + Words.cause(e), e);
        }
    }

    private Optional<Source> decode(byte[] bytes, FileKind kind, Findings findings) throws IOException {
        StringWriter text = new StringWriter(bytes.length);
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.transferTo(text);
            return Optional.of(new Source(name, text.toString()));
        } catch (CharacterCodingException e) {
            Source shown = new Source(name, new String(bytes, StandardCharsets.UTF_8));
            findings.add(
                    Code.SYNTAX,
                    Place.at(shown, Math.max(0, shown.text().indexOf('\uFFFD'))),
                    "the file is not UTF-8 text",
                    "a " + kind.noun() + " is a YAML file, saved as UTF-8");
            return Optional.empty();
        }
    }
}
