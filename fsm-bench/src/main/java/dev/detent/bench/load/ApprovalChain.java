package dev.detent.bench.load;

import dev.detent.Outcome;
import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import java.util.Map;

/**
 * A generated workflow of approval stages, with three or four ways out of each. A quarter have an expression for a
 * guard, and a quarter a Java guard and an action. At 100,000 states it is within the default limits.
 *
 * @param states the stages, and the two final states
 */
record ApprovalChain(int states) implements LoadWorkload {
    private static final int MAX_THRESHOLD = 1_000;

    @Override
    public String name() {
        return states + "-states";
    }

    @Override
    public String yaml() {
        int stages = states - 2;
        StringBuilder yaml = new StringBuilder("""
                workflow: approvals
                data:
                  amount: decimal
                  rejections: {type: int, default: 0}
                states:
                """);
        for (int stage = 0; stage < stages; stage++) {
            yaml.append("  S%d:%s\n".formatted(stage, stage % 10 == 0 ? " {entry: notify, tags: waiting}" : ""));
        }
        yaml.append("  Approved: {final: true}\n  Canceled: {final: true}\ntransitions:\n");
        for (int stage = 0; stage < stages; stage++) {
            String next = stage + 1 < stages ? "S" + (stage + 1) : "Approved";
            String approval = switch (stage % 4) {
                case 1 -> "if: amount > " + stage % MAX_THRESHOLD + ", ";
                case 3 -> "if: signed(), do: notify, ";
                default -> "";
            };
            String rejection = stage % 8 == 0 ? "set: {rejections: rejections + 1}, " : "";
            yaml.append("  - {from: S%d, on: approve, %sto: %s}\n".formatted(stage, approval, next));
            yaml.append("  - {from: S%d, on: reject, %sto: S%d}\n".formatted(stage, rejection, stage / 2));
            if (stage % 2 == 1) {
                yaml.append("  - {from: S%d, on: waive, emit: waived, to: %s}\n".formatted(stage, next));
            }
        }
        return yaml.append("  - {from: \"*\", on: cancel, to: Canceled}\n").toString();
    }

    static Workflow<String, String, Void> load(String yaml) {
        return Workflows.parse(yaml)
                .guard("signed", call -> true)
                .action("notify", call -> {})
                .compile();
    }

    /** Throws unless a large amount passes every stage, and a small one is stopped by the first guard. */
    @Override
    public void check(Workflow<String, String, Void> workflow) {
        var large = workflow.startWith(Map.of("amount", MAX_THRESHOLD));
        for (int stage = 0; stage < states - 2; stage++) {
            large.fire("approve").orThrow();
        }
        var small = workflow.startWith(Map.of("amount", 0));
        small.fire("approve").orThrow();
        if (workflow.states().size() != states
                || !large.state().equals("Approved")
                || !(small.fire("approve") instanceof Outcome.Refused)) {
            throw new IllegalStateException("the loaded workflow is not the one of " + name());
        }
    }
}
