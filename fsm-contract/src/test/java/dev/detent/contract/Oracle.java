package dev.detent.contract;

import dev.detent.contract.RandomWorkflow.Node;
import dev.detent.contract.RandomWorkflow.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;

/** A slow, obvious interpreter that searches the written transitions at every turn. */
final class Oracle {
    private final RandomWorkflow workflow;
    private final Journal journal;
    private final Queue<String> raised = new ArrayDeque<>();
    private Node state;

    Oracle(RandomWorkflow workflow, Journal journal) {
        this.workflow = workflow;
        this.journal = journal;
        this.state = workflow.states().get(0);
    }

    String state() {
        return state.name();
    }

    /** Gives "failed", or the list of messages. */
    String start() {
        return complete(new Rule(null, null, null, state.entry(), List.of(), List.of(), null));
    }

    /** Gives "refused", "failed", or the list of messages. */
    String send(String event) {
        Rule rule = select(event);
        return rule == null ? "refused" : complete(rule);
    }

    private String complete(Rule first) {
        Node before = state;
        List<String> emitted = new ArrayList<>();
        raised.clear();
        int taken = 0;
        for (Rule rule = first; rule != null; rule = next()) {
            if (++taken > 1_000) {
                state = before;
                return "failed";
            }
            take(rule, emitted);
        }
        return emitted.toString();
    }

    private void take(Rule rule, List<String> emitted) {
        if (rule.to() != null) {
            state.exit().forEach(journal::note);
        }
        rule.actions().forEach(journal::note);
        raised.addAll(rule.raise());
        emitted.addAll(rule.emit());
        if (rule.to() != null) {
            state = workflow.states().stream()
                    .filter(node -> node.name().equals(rule.to()))
                    .findFirst()
                    .orElseThrow();
            state.entry().forEach(journal::note);
            if (state.isFinal()) {
                state.exit().forEach(journal::note);
            }
        }
    }

    private Rule next() {
        Rule rule = select(null);
        while (rule == null && !raised.isEmpty()) {
            rule = select(raised.remove());
        }
        return rule;
    }

    private Rule select(String event) {
        Map<String, Boolean> answers = new HashMap<>();
        for (String from : state.isFinal() ? List.<String>of() : List.of(state.name(), "*")) {
            for (Rule rule : workflow.rules()) {
                if (rule.from().equals(from)
                        && Objects.equals(rule.event(), event)
                        && (rule.guard() == null || answers.computeIfAbsent(rule.guard(), journal::ask))) {
                    return rule;
                }
            }
        }
        return null;
    }
}
