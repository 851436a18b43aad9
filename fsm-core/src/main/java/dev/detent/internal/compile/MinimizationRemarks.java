package dev.detent.internal.compile;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.compile.minimize.StateNameReaders;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.table.Configuration;
import java.util.ArrayList;
import java.util.List;

/** Says in sentences what writing a workflow in its minimal form changes, for its Java code and its snapshots. */
public final class MinimizationRemarks {
    private MinimizationRemarks() {}

    /**
     * Returns one line for each change.
     *
     * @param written the definition as it was written, before a pattern is expanded
     * @param compilation the compilation of that definition with {@code minimize} set
     */
    public static List<String> of(Definition written, Compilation compilation) {
        List<String> remarks = new ArrayList<>();
        StateNameReaders readers = new StateNameReaders(compilation.deterministic());
        for (List<String> group : compilation.minimization().redundant()) {
            remarks.add("merged " + MessageText.list(group.subList(1, group.size())) + " into " + quote(group.get(0)));
            readers.of(group)
                    .ifPresent(code ->
                            remarks.add("  if " + code + " asks for their names, it will no longer tell them apart"));
        }
        if (written.nondeterministic()
                && !compilation.table().configurations().stream().allMatch(Configuration::isSingle)) {
            remarks.add("sets of states have new names, so snapshots that name several states will not restore;"
                    + " to keep those, set 'minimize: true' in the original instead");
        }
        if (written.pattern() != null) {
            remarks.add("the pattern is written out as states, so the pattern's snapshots will not restore");
        }
        return List.copyOf(remarks);
    }
}
