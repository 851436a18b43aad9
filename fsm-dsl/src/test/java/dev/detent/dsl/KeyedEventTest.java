package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.driver.KeyedEvent;
import dev.detent.internal.expr.Field;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The digest of a payload depends on its content, and not on the Java types that carry the content. */
class KeyedEventTest {
    private static final List<Field> DECLARED =
            Yamls.table(Yamls.compile("""
            events:
              add:
                lines: {type: list, of: {price: decimal}}
                note: {type: string, optional: true}
                copies: {type: int, default: 1}
            states: A
            transitions: {from: A, on: add}
            """)).fields().payloadOf("add");

    static final class Line {
        private final int price;

        Line(int price) {
            this.price = price;
        }

        public int getPrice() {
            return price;
        }
    }

    static final class Basket {
        public List<Line> getLines() {
            return List.of(new Line(5));
        }
    }

    record Addition(List<?> lines, Optional<String> note) {}

    private static String digest(Object payload) {
        return KeyedEvent.of("key", "add", DECLARED, payload).payloadDigest();
    }

    private static String digestOfLine(Object line) {
        return digest(Map.of("lines", List.of(line)));
    }

    @Test
    void linesWithOtherContentHaveAnotherDigest() {
        assertThat(List.of(
                        digestOfLine(new Line(5)),
                        digestOfLine(new Line(6)),
                        digestOfLine(Map.of("price", 5, "undeclared", 1))))
                .doesNotHaveDuplicates();
    }

    @Test
    void theSameContentHasOneDigestInEveryForm() {
        assertThat(List.of(
                        digestOfLine(new Line(5)),
                        digestOfLine(Map.of("price", "5.00")),
                        digest(Map.of("lines", Set.of(new Line(5)))),
                        digest(new Basket()),
                        digest(new Addition(List.of(new Line(5)), Optional.empty()))))
                .containsOnly(digestOfLine(Map.of("price", new BigDecimal("5.0"))));
    }
}
