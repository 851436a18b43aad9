package dev.detent.internal.input;

import dev.detent.Limit;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** The text that a reader reads: a file, a class path resource or a string. The input is opened anew each time. */
public final class TextInput {
    private interface Opener {
        InputStream open() throws IOException;
    }

    private final String name;
    private final String fileName;
    private final Opener opener;

    /** Gives the input with another file name in the same folder, if there is such an input. */
    private final Function<String, Optional<TextInput>> siblings;

    /**
     * Whether the command-line tool could open the input by its name. The tool cannot do that for a pipe or for an
     * entry of an archive.
     */
    private final boolean isRegularFile;

    private TextInput(
            String name,
            String fileName,
            boolean isRegularFile,
            Function<String, Optional<TextInput>> siblings,
            Opener opener) {
        this.siblings = siblings;
        this.isRegularFile = isRegularFile;
        this.name = name;
        this.fileName = fileName;
        this.opener = opener;
    }

    public static TextInput file(Path path) {
        boolean regular = path.getFileSystem().equals(FileSystems.getDefault()) && Files.isRegularFile(path);
        return new TextInput(
                path.toString(),
                String.valueOf(path.getFileName()),
                regular,
                other -> Optional.of(path.resolveSibling(other))
                        .filter(Files::isRegularFile)
                        .map(TextInput::file),
                () -> Files.newInputStream(path));
    }

    public static TextInput resource(String resource, ClassLoader loader) {
        String folder = resource.substring(0, resource.lastIndexOf('/') + 1);
        Function<String, Optional<TextInput>> siblings = other -> Optional.of(folder + other)
                .filter(path -> loader.getResource(path.replaceFirst("^/", "")) != null)
                .map(path -> resource(path, loader));
        return new TextInput(resource, resource.substring(folder.length()), false, siblings, () -> {
            InputStream stream = loader.getResourceAsStream(resource.replaceFirst("^/", ""));
            if (stream == null) {
                throw new FileNotFoundException("it is not on the class path, nor in a folder that its module opens");
            }
            return stream;
        });
    }

    public static TextInput text(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return new TextInput(
                "<string>", "workflow", false, other -> Optional.empty(), () -> new ByteArrayInputStream(bytes));
    }

    /** Returns this input with bytes that have already been read from it, so that it is not opened again. */
    public TextInput withContent(byte[] bytes) {
        return new TextInput(name, fileName, isRegularFile, siblings, () -> new ByteArrayInputStream(bytes));
    }

    /** Returns the name by which findings refer to this input. */
    public String name() {
        return name;
    }

    /** Returns the input with this file name in the same folder. A name that leads out of the folder finds none. */
    public Optional<TextInput> sibling(String otherName) {
        return otherName.matches("[^/\\\\:\\p{Cntrl}]+") ? siblings.apply(otherName) : Optional.empty();
    }

    /** Returns the source that findings refer to, given the decoded text and the limits that it is read under. */
    public SourceText source(String text, Limits limits) {
        return isRegularFile ? SourceText.ofFile(name, text, limits) : new SourceText(name, text);
    }

    /** Returns the file's name without its extension, which is the default name of the workflow. */
    public String stem() {
        return fileName.replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    /**
     * Returns all the bytes of the input. Reports an error and returns empty if they exceed the limit on file size.
     *
     * @throws UncheckedIOException if the input cannot be opened
     */
    public Optional<byte[]> bytes(Limits limits, Findings findings) {
        try (InputStream stream = opener.open()) {
            byte[] bytes = stream.readNBytes(limits.get(Limit.FILE_SIZE));
            if (stream.read() >= 0) {
                SourceSpan start = SourceSpan.startOf(new SourceText(name, ""));
                limits.report(Limit.FILE_SIZE, start, "the file is larger than %,d bytes", findings);
                return Optional.empty();
            }
            return Optional.of(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + name + ": " + MessageText.cause(e), e);
        }
    }

    /**
     * Returns the text of bytes that are UTF-8, or that begin with a byte order mark, or empty after reporting them.
     */
    public Optional<String> decode(byte[] bytes, String help, Findings findings) {
        StringWriter text = new StringWriter(bytes.length);
        try (Reader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            reader.transferTo(text);
            return Optional.of(text.toString());
        } catch (IOException undecodable) {
            SourceText shown = new SourceText(name, new String(bytes, StandardCharsets.UTF_8));
            findings.add(
                    DiagnosticCode.SYNTAX,
                    SourceSpan.at(shown, Math.max(0, shown.text().indexOf('\uFFFD'))),
                    "the file is not UTF-8 text",
                    help);
            return Optional.empty();
        }
    }
}
