package dev.detent.contract;

import dev.detent.contract.RandomChart.Kind;
import dev.detent.contract.RandomChart.Node;
import dev.detent.contract.RandomChart.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The algorithm of SCXML 1.0, appendix D, run on the written states at every event. Its methods have the names that the
 * standard gives them. Comments mark where Detent's language, or a slip in that appendix, calls for something else.
 */
final class StandardInterpreter {
    private static final Comparator<Node> DOCUMENT_ORDER = Comparator.comparingInt(node -> node.order);

    private final RandomChart chart;
    private final Journal journal;
    private final Predicate<String> javaGuards;
    private final Queue<String> internalQueue = new ArrayDeque<>();
    private TreeSet<Node> configuration = new TreeSet<>(DOCUMENT_ORDER);
    private Map<Node, List<Node>> historyValue = new HashMap<>();
    private boolean running = true;

    StandardInterpreter(RandomChart chart, Journal journal, Predicate<String> javaGuards) {
        this.chart = chart;
        this.journal = journal;
        this.javaGuards = javaGuards;
    }

    List<String> leaves() {
        return configuration.stream()
                .filter(state -> state.children.isEmpty())
                .map(state -> state.name)
                .toList();
    }

    /** Gives "applied" or "failed". */
    String start() {
        return macrostep(List.of(new Rule(chart.root, null, null, List.of(), List.of(), chart.root.initial, true)));
    }

    /** Gives "applied", "refused" or "failed". */
    String send(String event) {
        List<Rule> enabled = selectTransitions("on: " + event);
        return enabled.isEmpty() ? "refused" : macrostep(enabled);
    }

    private String macrostep(List<Rule> first) {
        TreeSet<Node> before = new TreeSet<>(configuration);
        Map<Node, List<Node>> historyBefore = new HashMap<>(historyValue);
        internalQueue.clear();
        List<Rule> enabled = first;
        for (int count = 0; !enabled.isEmpty(); count++) {
            // A step that does not come to rest fails, and changes nothing.
            if (count == 1_000) {
                configuration = before;
                historyValue = historyBefore;
                return "failed";
            }
            microstep(enabled);
            enabled = selectTransitions("always: true");
            while (enabled.isEmpty() && !internalQueue.isEmpty()) {
                enabled = selectTransitions(internalQueue.remove());
            }
        }
        if (!running) {
            configuration.descendingSet().forEach(state -> state.exit.forEach(journal::note));
        }
        return "applied";
    }

    private List<Rule> selectTransitions(String event) {
        Set<Rule> enabled = new LinkedHashSet<>();
        for (Node atomic : configuration) {
            if (atomic.children.isEmpty()) {
                Stream.iterate(atomic, Objects::nonNull, state -> state.parent)
                        .flatMap(state -> state.rules.stream())
                        .filter(rule -> matches(rule, event) && conditionMatch(rule))
                        .findFirst()
                        .ifPresent(enabled::add);
            }
        }
        return removeConflictingTransitions(enabled);
    }

    /** {@code done: true} takes the source's own done event, while the source is still done. */
    private boolean matches(Rule rule, String event) {
        return rule.trigger().equals("done: true")
                ? event.equals("done.state." + rule.source()) && isInFinalState(rule.source())
                : rule.trigger().equals(event);
    }

    private boolean conditionMatch(Rule rule) {
        if (rule.guard() == null) {
            return true;
        }
        String name = rule.guard().replace("!", "");
        boolean holds = name.startsWith("S")
                ? configuration.stream().anyMatch(state -> state.name.equals(name))
                : javaGuards.test(name);
        return holds != rule.guard().startsWith("!");
    }

    private List<Rule> removeConflictingTransitions(Set<Rule> enabled) {
        List<Rule> filtered = new ArrayList<>();
        for (Rule t1 : enabled) {
            List<Rule> conflicting = filtered.stream()
                    .filter(t2 -> !Collections.disjoint(computeExitSet(List.of(t1)), computeExitSet(List.of(t2))))
                    .toList();
            if (conflicting.stream().allMatch(t2 -> t1.source().isWithin(t2.source()))) {
                filtered.removeAll(conflicting);
                filtered.add(t1);
            }
        }
        return filtered;
    }

    private void microstep(List<Rule> enabled) {
        // The appendix works the domains out again after history has been recorded, which can enter less than was left.
        Map<Rule, Node> domains = new LinkedHashMap<>();
        enabled.stream()
                .filter(rule -> !rule.targets().isEmpty())
                .forEach(rule -> domains.put(rule, getTransitionDomain(rule)));
        exitStates(enabled);
        for (Rule rule : enabled) {
            rule.actions().forEach(journal::note);
            rule.raise().forEach(event -> internalQueue.add("on: " + event));
        }
        enterStates(domains);
    }

    private void exitStates(List<Rule> enabled) {
        NavigableSet<Node> statesToExit = computeExitSet(enabled).descendingSet();
        for (Node state : statesToExit) {
            for (Node history : state.histories) {
                historyValue.put(
                        history,
                        configuration.stream()
                                .filter(active -> history.kind == Kind.DEEP
                                        ? active.children.isEmpty() && active.isWithin(state)
                                        : active.parent == state)
                                .toList());
            }
        }
        for (Node state : statesToExit) {
            state.exit.forEach(journal::note);
            configuration.remove(state);
        }
    }

    private TreeSet<Node> computeExitSet(List<Rule> transitions) {
        TreeSet<Node> statesToExit = new TreeSet<>(DOCUMENT_ORDER);
        for (Rule rule : transitions) {
            if (!rule.targets().isEmpty()) {
                Node domain = getTransitionDomain(rule);
                configuration.stream().filter(state -> state.isWithin(domain)).forEach(statesToExit::add);
            }
        }
        return statesToExit;
    }

    private void enterStates(Map<Rule, Node> domains) {
        for (Node state : computeEntrySet(domains)) {
            configuration.add(state);
            state.entry.forEach(journal::note);
            if (state.kind == Kind.FINAL && state.parent == chart.root) {
                running = false;
            } else if (state.kind == Kind.FINAL) {
                internalQueue.add("done.state." + state.parent);
                // The appendix looks at the grandparent alone; section 3.4 has every parallel state complete with its
                // regions.
                for (Node above = state.parent.parent;
                        above.kind == Kind.PARALLEL && isInFinalState(above);
                        above = above.parent) {
                    internalQueue.add("done.state." + above);
                }
            }
        }
    }

    private TreeSet<Node> computeEntrySet(Map<Rule, Node> domains) {
        TreeSet<Node> all = new TreeSet<>(DOCUMENT_ORDER);
        domains.forEach((rule, domain) -> {
            Set<Node> statesToEnter = new HashSet<>();
            rule.targets().forEach(state -> addDescendantStatesToEnter(state, statesToEnter));
            getEffectiveTargetStates(rule.targets())
                    .forEach(state -> addAncestorStatesToEnter(state, domain, statesToEnter));
            // For history that is reached from within its parent, the appendix enters states that were never left.
            statesToEnter.stream().filter(state -> state.isWithin(domain)).forEach(all::add);
        });
        return all;
    }

    private void addDescendantStatesToEnter(Node state, Set<Node> statesToEnter) {
        if (!state.isHistory()) {
            statesToEnter.add(state);
        }
        if (state.kind == Kind.PARALLEL) {
            addOtherRegions(state, statesToEnter);
            return;
        }
        List<Node> next = state.isHistory() ? historyValue.getOrDefault(state, state.initial) : state.initial;
        next.forEach(inner -> addDescendantStatesToEnter(inner, statesToEnter));
        next.forEach(inner -> addAncestorStatesToEnter(inner, state.isHistory() ? state.parent : state, statesToEnter));
    }

    private void addAncestorStatesToEnter(Node state, Node ancestor, Set<Node> statesToEnter) {
        for (Node above = state.parent; above != ancestor; above = above.parent) {
            statesToEnter.add(above);
            if (above.kind == Kind.PARALLEL) {
                addOtherRegions(above, statesToEnter);
            }
        }
    }

    private void addOtherRegions(Node parallel, Set<Node> statesToEnter) {
        for (Node child : parallel.children) {
            if (statesToEnter.stream().noneMatch(state -> state.isWithin(child))) {
                addDescendantStatesToEnter(child, statesToEnter);
            }
        }
    }

    private boolean isInFinalState(Node state) {
        return state.kind == Kind.PARALLEL
                ? state.children.stream().allMatch(this::isInFinalState)
                : state.children.stream().anyMatch(child -> child.kind == Kind.FINAL && configuration.contains(child));
    }

    private Node getTransitionDomain(Rule rule) {
        List<Node> targets = getEffectiveTargetStates(rule.targets());
        Predicate<Node> isCompoundAboveAll =
                state -> state.kind == Kind.STATE && targets.stream().allMatch(target -> target.isWithin(state));
        if (rule.internal() && isCompoundAboveAll.test(rule.source())) {
            return rule.source();
        }
        return Stream.iterate(rule.source().parent, state -> state.parent)
                .filter(isCompoundAboveAll)
                .findFirst()
                .orElseThrow();
    }

    private List<Node> getEffectiveTargetStates(List<Node> targets) {
        return targets.stream()
                .flatMap(state -> state.isHistory()
                        ? historyValue.getOrDefault(state, getEffectiveTargetStates(state.initial)).stream()
                        : Stream.of(state))
                .toList();
    }
}
