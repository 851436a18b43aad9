package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.detent.Instance;
import dev.detent.RestoreException;
import dev.detent.Workflow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A snapshot that cannot be restored is refused at once, and in Detent's own words. */
class MalformedSnapshotsTest {
    private final Workflow<String, String, Void> workflow =
            Yamls.compile("{data: {notes: {type: list, default: []}}, states: {Open: {accepting: true}}}");

    /** Returns a snapshot of a later version, whose undeclared data is retained. */
    private static String withData(String data) {
        return "{\"format\":2,\"workflow\":\"workflow\",\"version\":2,\"revision\":0,\"states\":[\"Open\"],\"data\":{"
                + data + "}}";
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            "notes":["a",null] => the data field 'notes' contains a null
            "later":[{"a":null}] => the data field 'later' contains a null
            "later":1e5000 => the data field 'later' has a number that is out of range
            "later":[0e-99999] => the data field 'later' has a number that is out of range
            "later":[[[[[[[[[[1]]]]]]]]]] => it is nested more than 10 deep
            """)
    void refusesAValueThatNoFieldCanHave(String data, String cause) {
        assertThatThrownBy(() -> workflow.restore(withData(data)))
                .isInstanceOf(RestoreException.class)
                .hasMessage("the snapshot is malformed: " + cause);
    }

    @Test
    void refusesANumberThatIsTooLongToRead() {
        assertThatThrownBy(() -> workflow.restore(withData("\"later\":" + "1".repeat(3_001))))
                .isInstanceOf(RestoreException.class)
                .hasMessage("the snapshot is malformed: a number or a key is too long");
    }

    @Test
    void saysWhyADeadlineCannotBeWorkedOut() {
        Workflow<String, String, Void> timed = Yamls.compile("""
                data: {due: timestamp}
                states: {Open: , Late: {final: true}}
                transitions: [{from: Open, at: due + duration("2d"), to: Late}]
                """);

        assertThatThrownBy(() -> timed.restore(withData("\"due\":\"9999-12-31T00:00:00Z\"")))
                .isInstanceOf(RestoreException.class)
                .hasMessageEndingWith("has no deadline: timestamp overflow: outside the years 1 to 9999");
    }

    private static Workflow<String, String, String> parentOf(String keys) {
        Workflow<String, String, String> line =
                Workflows.parse("""
                workflow: line
                states: {New: , Packed: {final: true}}
                transitions: [{from: New, on: pack, to: Packed}]
                """, String.class).compile();
        return Workflows.parse("""
                states: {Open: {children: {workflow: line, each: "%s", key: item}}, Closed: {final: true}}
                transitions: [{from: Open, done: true, to: Closed}, {from: Open, on: close, to: Closed}]
                """.formatted(keys), String.class)
                .identifyBy(id -> id)
                .child(line)
                .compile();
    }

    @Test
    void refusesTwoChildrenWithOneKey() {
        Workflow<String, String, String> parent = parentOf("[1, 2]");
        String snapshot = parent.start("17").snapshot().replace("[\"1\",\"2\"]", "[\"1\",\"1\"]");

        assertThatThrownBy(() -> parent.restore(snapshot, "17"))
                .isInstanceOf(RestoreException.class)
                .hasMessageEndingWith("two children of a state have the same key");
    }

    @Test
    void cancelsADescendantWhoseGroupIsStartedAgainWithoutIt() {
        String withoutGroup = parentOf("[1, 2]")
                .start("17")
                .snapshot()
                .replaceFirst("\"children\":.*?\"descendants\"", "\"descendants\"")
                .replaceFirst("\"version\":1", "\"version\":2");
        Instance<String, String, String> instance = parentOf("[3]").restore(withoutGroup, "17");

        instance.advance();
        instance.fire("close").orThrow();

        assertThat(instance.snapshot()).doesNotContain("descendants");
    }

    @Test
    void refusesADescendantThatItsParentCouldNotFind() {
        Workflow<String, String, String> parent = parentOf("[1, 2]");
        Instance<String, String, String> instance = parent.start("17");
        instance.child(parent.child("line"), "1").fire("pack");
        String snapshot = instance.snapshot().replace(instance.children().get("1"), "other");
        String withOtherKey = instance.snapshot().replace("\"keys\":[\"1\"", "\"keys\":[\"3\"");

        assertThatThrownBy(() -> parent.restore(snapshot, "17"))
                .isInstanceOf(RestoreException.class)
                .hasMessageEndingWith("the id of the descendant 'other' does not match its group and its key");
        assertThatThrownBy(() -> parent.restore(withOtherKey, "17"))
                .isInstanceOf(RestoreException.class)
                .hasMessageEndingWith("/1' does not match its group and its key");
    }

    @Test
    void retainsTheLongestNumbersThatItCanReadAgain() {
        String snapshot =
                workflow.restore(withData("\"later\":[1e2999,-1e-2999]")).snapshot();

        assertThat(workflow.restore(snapshot).snapshot()).isEqualTo(snapshot);
    }
}
