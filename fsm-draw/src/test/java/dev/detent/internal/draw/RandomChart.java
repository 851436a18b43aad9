package dev.detent.internal.draw;

import dev.detent.dsl.Workflows;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.input.TextInput;
import dev.detent.internal.model.DeclaredWorkflow;
import dev.detent.internal.yaml.YamlSource;
import dev.detent.model.WorkflowModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A seeded tree of states with arrows between any two of them. It is never compiled, so it need not be legal. */
final class RandomChart {
    private final Random random;
    private final List<String> names = new ArrayList<>();

    private RandomChart(long seed) {
        random = new Random(seed);
        // The first numbers of nearby seeds are alike.
        random.nextLong();
    }

    static Picture picture(long seed) {
        Definition chart = new YamlSource(TextInput.text(new RandomChart(seed).yaml()))
                .read(Limits.DEFAULT, new Findings())
                .orElseThrow();
        return PictureBuilder.build(modelOf(chart), new StateFindings(Set.of(), Map.of()));
    }

    /** Returns the model of a chart that has no fields or tasks, by pairing it with the table of another workflow. */
    private static WorkflowModel modelOf(Definition chart) {
        Compilation other = CompiledWorkflow.of(
                        Workflows.parse("states: {A: {final: true}}").compile())
                .compilation();
        return DeclaredWorkflow.of(new Compilation(
                chart, 0, Set.of(), List.of(), List.of(), other.table(), other.table(), other.minimization()));
    }

    private String yaml() {
        StringBuilder yaml = new StringBuilder("workflow: w\nstates: " + states(random.nextInt(4)));
        yaml.append("\ntransitions:\n");
        for (int left = 1 + random.nextInt(2 * names.size()); left > 0; left--) {
            String targets = random.nextInt(12) == 0 ? anyState() + ", " + anyState() : anyState();
            yaml.append("  - {from: " + anyState() + ", on: " + words() + ", to: [" + targets + "]}\n");
        }
        return yaml.toString();
    }

    private String states(int depth) {
        List<String> states = new ArrayList<>();
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            String name = words() + names.size();
            names.add(name);
            List<String> settings = new ArrayList<>();
            if (random.nextInt(4) == 0) {
                settings.add("entry: " + words());
            }
            if (depth > 0 && random.nextInt(5) < 2) {
                settings.add("parallel: " + (random.nextInt(3) == 0) + ", states: " + states(depth - 1));
            }
            states.add(name + ": {" + String.join(", ", settings) + "}");
        }
        return "{" + String.join(", ", states) + "}";
    }

    private String anyState() {
        return names.get(random.nextInt(names.size()));
    }

    private String words() {
        return "go" + " on and on".repeat(random.nextInt(3) * random.nextInt(4));
    }
}
