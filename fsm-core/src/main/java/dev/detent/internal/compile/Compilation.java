package dev.detent.internal.compile;

import dev.detent.Minimization;
import dev.detent.internal.compile.resolve.CheckedRule;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.table.Table;
import java.util.List;
import java.util.Set;

/**
 * A definition that compiled, with the result of each stage.
 *
 * @param branches the transitions, counted once for each configuration and trigger
 * @param unreachable the declared states that no run reaches
 * @param rules checked, whether or not they are proven
 * @param provenRules empty until the prover has seen the rules
 * @param deterministic the table before any rows merge
 * @param table the table that runs
 */
public record Compilation(
        Definition definition,
        int branches,
        Set<String> unreachable,
        List<CheckedRule> rules,
        List<CheckedRule> provenRules,
        Table deterministic,
        Table table,
        Minimization minimization) {

    public Compilation withProven(List<CheckedRule> proven) {
        return new Compilation(definition, branches, unreachable, rules, proven, deterministic, table, minimization);
    }
}
