package dev.detent.internal.assembly;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.table.ChildWorkflow;
import dev.detent.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Loads the child workflows of one definition, and through them all its descendants. Each workflow is compiled once,
 * however many of the others start it. An object of this class is used for one top-level definition.
 *
 * @param <T> a workflow that has been loaded
 */
final class ChildLoader<T> {
    /** The most workflows in a line of descent, including the first. */
    static final int MAX_DEPTH = 20;

    /** Compiles a child from its file, and calls {@link #childrenOf} for the child's own children. */
    interface FileCompiler<T> {
        Optional<T> compile(FrontEnd file, ChildLoader<T> loader, Findings findings);
    }

    private final Map<String, Optional<T>> loaded = new HashMap<>();
    private final Function<T, ChildWorkflow> describe;
    private final FileCompiler<T> compiler;

    /** The names of the workflows that are being loaded, from the top-level one down. */
    private final List<String> ancestors = new ArrayList<>();

    /** The names by which the parents of those workflows refer to them. */
    private final List<String> mentions = new ArrayList<>();

    private final Map<String, Table> tablesByName = new HashMap<>();
    private final Map<String, Integer> depths = new HashMap<>();

    /**
     * Creates a loader.
     *
     * @param given the workflows that were given in Java, by name. They take the place of files
     */
    ChildLoader(Map<String, T> given, Function<T, ChildWorkflow> describe, FileCompiler<T> compiler) {
        given.forEach((name, workflow) -> loaded.put(name, Optional.of(workflow)));
        this.describe = describe;
        this.compiler = compiler;
    }

    /** Returns the children by the names that the parent uses. One that cannot be loaded is reported and left out. */
    Map<String, T> childrenOf(Definition parent, FrontEnd source, Findings findings) {
        Map<String, T> children = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        ancestors.add(parent.name().text());
        for (Name name :
                parent.childWorkflows().filter(name -> seen.add(name.text())).toList()) {
            load(name, source, findings)
                    .filter(child -> fitsBelowAncestors(name, describe.apply(child), findings))
                    .ifPresent(child -> children.put(name.text(), child));
        }
        ancestors.remove(ancestors.size() - 1);
        return children;
    }

    Map<String, ChildWorkflow> described(Map<String, T> children) {
        return children.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, child -> describe.apply(child.getValue())));
    }

    private Optional<T> load(Name name, FrontEnd source, Findings findings) {
        Optional<T> known = loaded.get(name.text());
        if (known != null) {
            return known;
        }
        if (ancestors.contains(name.text()) || mentions.contains(name.text())) {
            reportCycle(name, name.text(), findings);
            return Optional.empty();
        }
        if (ancestors.size() == MAX_DEPTH) {
            reportDepth(name, findings);
            return Optional.empty();
        }
        FrontEnd file = source.sibling(name, findings).orElse(null);
        Findings ofChild = new Findings();
        mentions.add(name.text());
        Optional<T> child = file == null ? Optional.empty() : compiler.compile(file, this, ofChild);
        mentions.remove(name.text());
        findings.addErrorsOf(ofChild);
        loaded.put(name.text(), child);
        return child;
    }

    private boolean fitsBelowAncestors(Name mention, ChildWorkflow child, Findings findings) {
        Table other = tablesByName.putIfAbsent(child.name(), child.table());
        if (ancestors.contains(child.name())) {
            reportCycle(mention, child.name(), findings);
            return false;
        }
        if (other != null && !other.equals(child.table())) {
            findings.add(
                    DiagnosticCode.DUPLICATE_KEY,
                    mention.place(),
                    "two different workflows below " + quote(ancestors.get(0)) + " are named " + quote(child.name()),
                    "rename one of them; stored instances are told apart by their workflow's name");
            return false;
        }
        if (ancestors.size() + depthOf(child) > MAX_DEPTH) {
            reportDepth(mention, findings);
            return false;
        }
        // A workflow that was given in Java brings descendants that this loader has not seen.
        return other != null
                || child.table().schedule().childWorkflows().stream()
                        .allMatch(own -> fitsBelowAncestors(mention, own, findings));
    }

    private int depthOf(ChildWorkflow workflow) {
        Integer depth = depths.get(workflow.name());
        if (depth == null) {
            depth = 1
                    + workflow.table().schedule().childWorkflows().stream()
                            .mapToInt(this::depthOf)
                            .max()
                            .orElse(0);
            depths.put(workflow.name(), depth);
        }
        return depth;
    }

    private void reportCycle(Name mention, String repeated, Findings findings) {
        findings.add(
                DiagnosticCode.CHILD_CYCLE,
                mention.place(),
                "a workflow cannot be its own descendant: " + String.join(" -> ", ancestors) + " -> " + repeated,
                "to repeat the work, let a transition enter the state with the children again");
    }

    private static void reportDepth(Name mention, Findings findings) {
        findings.add(
                DiagnosticCode.TOO_LARGE,
                mention.place(),
                "child workflows are nested more than " + MAX_DEPTH + " deep",
                "let one of the upper workflows start the lower ones");
    }
}
