package dev.detent.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.detent.AsyncAction;
import dev.detent.StepFailedException;
import dev.detent.testing.TestPaths;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class TestPathsTest {
    private static final String ORDER = """
            data: {total: decimal}
            context: {limit: int}
            events: {pay: {by: string}, ship: , odd: }
            states: {New: , Charging: {task: charge}, Paid: , Done: {final: true}, Closed: {final: true}}
            transitions:
              - {from: New, on: pay, if: inStock() && total < context.limit && event.by != "", do: note, to: Charging}
              - {from: New, on: pay, do: note, to: Closed}
              - {from: New, after: 1d, do: note, to: Closed}
              - {from: Charging, done: true, do: note, to: Paid}
              - {from: Charging, failed: true, do: note, to: New}
              - {from: Paid, on: ship, do: note, to: Done}
              - {from: Paid, on: odd, if: total * 0 > 1, to: Done}
            """;

    private static TestPaths<String, StringBuilder> paths(AsyncAction<String, String, StringBuilder> note) {
        return TestPaths.of(Workflows.parse(ORDER, StringBuilder.class)
                .guard("inStock", call -> false)
                .intAccessor("limit", context -> 0)
                .task("charge", attempt -> Integer.parseInt("not run"))
                .asyncAction("note", note)
                .compile());
    }

    private static TestPaths<String, StringBuilder> noting() {
        return paths(
                call -> CompletableFuture.runAsync(() -> call.context().append(call.from() + ">" + call.to() + " ")));
    }

    @Test
    void aPathOfAWorkflowWithAContextCannotBePlayedWithoutOne() {
        assertThatThrownBy(noting().paths().get(0)::play).hasMessageContaining("needs a context");
    }

    @TestFactory
    Stream<DynamicTest> eachPathPlaysToAnEnd() {
        return noting().paths().stream()
                .map(path -> dynamicTest(
                        path.toString(),
                        () -> assertThat(path.play(new StringBuilder()).isDone())
                                .isTrue()));
    }

    @Test
    void threeRunsDriveTheActionsThroughEveryTransitionThatCanBeTaken() {
        StringBuilder taken = new StringBuilder();
        var paths = noting();
        paths.paths().forEach(path -> path.play(taken));

        assertThat(paths.paths()).hasSize(3);
        assertThat(taken.toString().split(" "))
                .contains("New>Charging", "New>Closed", "Charging>Paid", "Charging>New", "Paid>Done");
        assertThat(paths.missed())
                .singleElement()
                .asString()
                .startsWith("Paid --odd [total * 0 > 1]--> Done on line 12");
    }

    @Test
    void anActionThatFailsFailsItsPath() {
        var path = paths(call -> CompletableFuture.failedStage(new IOException("down")))
                .paths()
                .get(0);

        assertThatThrownBy(() -> path.play(new StringBuilder()))
                .isInstanceOf(StepFailedException.class)
                .hasMessageContaining("down");
    }
}
