package dev.detent.internal.assembly;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import java.util.Optional;

/** A source of a workflow's definition, such as a YAML text or calls to the builder. */
@FunctionalInterface
public interface FrontEnd {
    /** Returns as much of the definition as can be read. Returns empty only after reporting an error. */
    Optional<Definition> read(Limits limits, Findings findings);
}
