package dev.detent.internal.compile;

import dev.detent.Minimization;
import dev.detent.internal.model.Definition;
import dev.detent.internal.table.Table;

/**
 * A definition that compiled, with the result of each stage.
 *
 * @param branches the transitions, counted once for each source and trigger
 * @param deterministic the table before any rows merge
 * @param table the table that runs
 */
public record Compilation(
        Definition definition, int branches, Table deterministic, Table table, Minimization minimization) {}
