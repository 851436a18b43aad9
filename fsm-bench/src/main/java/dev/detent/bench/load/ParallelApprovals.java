package dev.detent.bench.load;

import static java.util.stream.Collectors.joining;

import dev.detent.Instance;
import dev.detent.Workflow;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A generated chart with a region of three states for each approver, which ends when all of them have signed. */
record ParallelApprovals(int regions) implements LoadWorkload {
    @Override
    public String name() {
        return regions + "-regions";
    }

    private String forEachRegion(String text) {
        return IntStream.range(0, regions)
                .mapToObj(region -> text.replace("#", Integer.toString(region)))
                .collect(joining());
    }

    @Override
    public String yaml() {
        return "states:\n  Review:\n    parallel: true\n    states:\n"
                + forEachRegion("      R#: {states: {Asked#: , Read#: , Signed#: {final: true}}}\n")
                + "  Approved: {final: true}\ntransitions:\n  - {from: Review, done: true, to: Approved}\n"
                + forEachRegion(
                        "  - {from: Asked#, on: read#, to: Read#}\n  - {from: Read#, on: sign#, to: Signed#}\n");
    }

    @Override
    public void check(Workflow<String, String, Void> workflow) {
        Instance<String, String, Void> instance = workflow.start();
        Stream.of(forEachRegion("read# sign# ").split(" ")).forEach(instance::fire);
        if (!instance.isDone()) {
            throw new IllegalStateException("the approvals end in " + instance.states());
        }
    }
}
