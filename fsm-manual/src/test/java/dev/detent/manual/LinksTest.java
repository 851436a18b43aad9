package dev.detent.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!https?:)([^)\\s]+)\\)");

    @ParameterizedTest
    @MethodSource("dev.detent.manual.Page#all")
    void everyLinkLeadsToAFileAndAHeading(Page page) {
        assertThat(links(page)).allSatisfy(link -> {
            String[] parts = link.split("#");
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length > 1) {
                assertThat(anchors(Page.read(target))).contains(parts[1]);
            }
        });
    }

    @Test
    void theReadmeLinksToEveryPage() {
        assertThat(links(Page.readme()))
                .containsAll(Page.all()
                        .map(page -> page.toString().replace('\\', '/'))
                        .filter(name -> name.startsWith("docs/"))
                        .toList());
    }

    private static List<String> links(Page page) {
        return RELATIVE_LINK
                .matcher(String.join("\n", page.prose()).replaceAll("`[^`\n]*`", ""))
                .results()
                .map(link -> link.group(1))
                .toList();
    }

    /** As GitHub makes them. */
    private static List<String> anchors(Page page) {
        return page.prose().stream()
                .filter(line -> line.startsWith("#"))
                .map(line ->
                        line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
                .toList();
    }
}
