package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Elements of other namespaces are refused if they could do something, and ignored if they only describe. */
class ScxmlForeignContentTest {
    private static final String ROOT = "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:shop='urn:example:shop'"
            + " xmlns:xi='http://www.w3.org/2001/XInclude' xmlns:qt='http://www.qt.io/2015/02/scxml-ext'"
            + " xmlns:oldqt='http://theqtcompany.com/scxml/2015/06/'>";

    private final Charts charts;

    ScxmlForeignContentTest(@TempDir Path folder) {
        charts = new Charts(folder);
    }

    /** Puts the element on a line of its own, in place of the underscore. */
    private WorkflowDraft<String, String, Void> draft(String body, String element) {
        return charts.whole(ROOT + body.replace("_", "\n" + element + "\n") + "</scxml>");
    }

    private void assertRefused(String body, String element, String message) {
        assertThat(Charts.errors(draft(body, element))).singleElement().satisfies(error -> {
            assertThat(error.code() + " " + error.line() + ":" + error.column()).isEqualTo("unsupported 2:1");
            assertThat(error.message()).contains(message);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<state id='a'><transition event='e' target='a'>_</transition></state>",
                "<state id='a'><onentry><raise event='e'/>_</onentry></state>",
                "<parallel><onexit>_</onexit><state/></parallel>",
                "<final><onentry>_</onentry></final>",
                "<state><initial><transition target='a'>_</transition></initial><state id='a'/></state>",
                "<state><history><transition target='a'>_</transition></history><state id='a'/></state>",
                "<state><onentry><raise event='e'>_</raise></onentry></state>",
                "<state><onentry><log>_</log></onentry></state>"
            })
    void refusesACustomActionButNotAnEditorsElement(String body) {
        assertRefused(body, "<shop:charge><shop:amount/></shop:charge>", "<shop:charge>");
        assertRefused(body, "<charge xmlns='urn:example:shop'/>", "<charge>");
        assertRefused(body, "<oldqt:signal/>", "<oldqt:signal>");

        assertThat(Charts.errors(draft(body, "<qt:editorinfo movePoint='1;2'/><qt:metadata><qt:item/></qt:metadata>")))
                .isEmpty();
        assertThat(Charts.errors(draft(body, "<oldqt:editorinfo/>"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "_",
                "<state/>_",
                "<state>_</state>",
                "<state><onentry>_</onentry></state>",
                "<datamodel>_</datamodel><state/>",
                "<state><shop:group><shop:part>_</shop:part></shop:group></state>"
            })
    void refusesAnIncludeAnywhere(String body) {
        assertRefused(body, "<xi:include href='more.scxml'><xi:fallback/></xi:include>", "<xi:include>");
    }

    @Test
    void refusesAnScxmlElementThatADefaultNamespaceHasMadeForeign() {
        assertRefused("<state>_</state>", "<onentry xmlns='urn:example:shop'><charge/></onentry>", "urn:example:shop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"script", "invoke", "onentry", "onexit", "send"})
    void refusesAForeignElementWithTheNameOfAnActionUnderAState(String name) {
        assertRefused("<state>_</state>", "<shop:" + name + "/>", "<shop:" + name + ">");
    }

    @Test
    void refusesAnActionThatAForeignElementEncloses() {
        assertRefused("<state><shop:group>_</shop:group></state>", "<onentry><shop:charge/></onentry>", "never run");
        assertRefused(
                "<state><shop:group><transition>_</transition></shop:group></state>", "<raise event='e'/>", "<raise>");
    }

    @Test
    void ignoresVisualScxmlEditorsElementsInTheNamespaceThatItWrites() {
        String note = "<viz:note xmlns:viz='http://phrogz.net/visual-scxml'/>";

        assertThat(Charts.errors(draft("<state id='a'><transition event='e' target='a'>_</transition></state>", note)))
                .isEmpty();
    }

    @Test
    void refusesScxmlContentWithinALog() {
        assertRefused("<state><onentry><log>_</log></onentry></state>", "<send event='e'/>", "<send>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"_<state/>", "<state>_</state>", "<parallel>_<state/></parallel>", "<final>_</final>"})
    void ignoresMetadataWhereNoActionCanStand(String body) {
        assertThat(Charts.errors(draft(body, "<shop:owner><shop:team/></shop:owner><shop:state x='1'/>")))
                .isEmpty();
    }
}
