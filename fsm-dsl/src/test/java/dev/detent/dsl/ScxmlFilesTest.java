package dev.detent.dsl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScxmlFilesTest {
    private final Charts charts;

    ScxmlFilesTest(@TempDir Path folder) {
        charts = new Charts(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"job.scxml", "job.xml", "job.SCXML"})
    void theEndingChoosesTheReaderAndTheRestNamesTheWorkflow(String name) {
        assertThat(charts.file(name, "<scxml><final/></scxml>".getBytes(UTF_8))
                        .compile()
                        .name())
                .isEqualTo("job");
    }

    @Test
    void aDocumentMayNameItselfAndUseAPrefix() {
        String document = "<s:scxml xmlns:s='http://www.w3.org/2005/07/scxml' name='my job'><s:final/></s:scxml>";

        assertThat(charts.whole(document).compile().name()).isEqualTo("my job");
    }

    @Test
    void loadsFromTheClassPath() {
        var lamp = Workflows.loadResource("workflows/lamp.scxml").compile().start();

        lamp.fire("press").orThrow();

        assertThat(lamp.state()).isEqualTo("on");
    }

    @ParameterizedTest
    @CsvSource({
        "UTF-8, false,",
        "UTF-8, true,",
        "UTF-16LE, true,",
        "UTF-16BE, true, UTF-16",
        "UTF-16LE, true, UTF-16",
        "UTF-16LE, false, UTF-16LE",
        "ISO-8859-1, false, ISO-8859-1",
        "windows-1252, false, windows-1252"
    })
    void namesAndPlacesSurviveTheEncoding(String charset, boolean mark, String declared) {
        String document = (mark ? "\uFEFF" : "")
                + (declared == null ? "" : "<?xml version='1.0' encoding='" + declared + "'?>")
                + Charts.document("<final id='é'/><final id='é'/>");

        assertThat(Charts.errors(charts.file("w.scxml", document.getBytes(Charset.forName(charset)))))
                .singleElement()
                .asString()
                .contains("'é' is declared twice", "w.scxml:2:27", "2 | <final id='é'/>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void placesCountLinesAndCharactersAsAnEditorDoes(String lineEnd) {
        String chart = "<state id='a'><transition\nevent='&#x1F600;\n😀 b*'/></state>".replace("\n", lineEnd);

        assertThat(charts.errors(chart)).containsExactly("syntax 4:3");
    }

    @Test
    void bytesOfAnotherEncodingAreReportedWhereTheyStand() {
        byte[] bytes = Charts.document("<final id='é'/>").getBytes(ISO_8859_1);

        assertThat(charts.file("w.scxml", bytes).check())
                .singleElement()
                .asString()
                .contains("the file is not UTF-8 text", "w.scxml:2:12");
    }

    @Test
    void anUnknownEncodingIsNamed() {
        assertThat(charts.whole("<?xml version='1.0' encoding='runes'?><scxml/>")
                        .check())
                .singleElement()
                .asString()
                .contains("error[syntax]", "runes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SYSTEM 'FILE'",
                "[<!ENTITY e SYSTEM 'FILE'>]",
                "[<!ENTITY % p SYSTEM 'FILE'> %p;]",
                "[<!ENTITY d 'xx'><!ENTITY e '&d;&d;'>]"
            })
    void aDoctypeIsRefusedBeforeAnythingInItIsRead(String declarations) throws IOException {
        Path other = Files.writeString(charts.folder().resolve("other.dtd"), "<!ENTITY e 'included'>");
        String doctype = "<!-- -->\n<!DOCTYPE scxml "
                + declarations.replace("FILE", other.toUri().toString()) + ">\n";

        assertThat(Yamls.summaries(charts.whole(doctype + Charts.document("<final id='&e;'/>"))
                        .check()))
                .containsExactly("unsupported 2:1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<!DOCTYPE scxml [<!ENTITY e 'x'>]>"})
    void aFileThatIsCutShortGivesOneFindingAndPrintsNothing(String doctype) {
        byte[] whole =
                ("<?xml version='1.0'?>" + doctype + Charts.document("<!-- é --><final id='é'/>")).getBytes(UTF_8);
        PrintStream err = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setErr(new PrintStream(printed, true, UTF_8));
        try {
            for (int length = 0; length < whole.length; length++) {
                assertThat(charts.file("w.scxml", Arrays.copyOf(whole, length)).check())
                        .hasSize(1);
            }
        } finally {
            System.setErr(err);
        }

        assertThat(printed.toString(UTF_8)).isEmpty();
    }
}
