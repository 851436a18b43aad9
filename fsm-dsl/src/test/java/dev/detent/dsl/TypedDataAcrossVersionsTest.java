package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.RestoreException;
import dev.detent.Workflow;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What another version of a workflow makes of stored records and optional fields. */
class TypedDataAcrossVersionsTest {
    private static Workflow<String, String, Void> version(int number, String data, String set) {
        return Yamls.compile("{version: %d, data: {%s}, states: A, transitions: {from: A, on: go, set: {%s}}}"
                .formatted(number, data, set));
    }

    private static Workflow<String, String, Void> withLines(int number, String fields) {
        return version(number, "lines: {type: list, of: {" + fields + "}}", "lines: lines");
    }

    @Test
    void anEarlierVersionRefusesRecordsFromWhichItWouldLoseAField() {
        var second = withLines(2, "sku: string, quantity: {type: int, default: 1}");
        String snapshot = second.startWith(Map.of("lines", List.of(Map.of("sku", "a", "quantity", 7))), null)
                .snapshot();
        String empty = second.startWith(Map.of("lines", List.of()), null).snapshot();

        assertThatThrownBy(() -> withLines(1, "sku: string").restore(snapshot))
                .isInstanceOf(RestoreException.class)
                .hasMessageContaining("a later version has stored 'lines.quantity', which this version would lose");
        assertThat(withLines(1, "sku: string").restore(empty).data()).containsEntry("lines", List.of());
        assertThat(withLines(3, "sku: string").restore(snapshot).data())
                .containsEntry("lines", List.of(Map.of("sku", "a")));
    }

    @Test
    void aRemovedValueDoesNotComeBackFromAFormerName() {
        String snapshot = version(1, "fax: string, phone: string", "fax: fax")
                .startWith(Map.of("fax", "1", "phone", "2"), null)
                .snapshot();
        var second = version(2, "contact: {type: string, optional: true, was: [phone, fax]}", "contact: null");
        var instance = second.restore(snapshot);
        assertThat(instance.data()).isEqualTo(Map.of("contact", "2"));

        instance.fire("go");

        assertThat(second.restore(instance.snapshot()).data()).isEmpty();
    }
}
