package dev.detent.internal.compile;

import dev.detent.Minimization;
import dev.detent.internal.model.Definition;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Set;

/**
 * A definition that compiled, with the result of each stage.
 *
 * @param branches the transitions, counted once for each configuration and trigger
 * @param unreachable the declared states that no run reaches
 * @param rules checked, and yet to be proven
 * @param deterministic the table before any rows merge
 * @param table the table that runs
 */
public record Compilation(
        Definition definition,
        int branches,
        Set<String> unreachable,
        List<CheckedRule> rules,
        Table deterministic,
        Table table,
        Minimization minimization) {}
