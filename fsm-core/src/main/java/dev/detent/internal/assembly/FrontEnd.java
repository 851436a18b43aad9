package dev.detent.internal.assembly;

import dev.detent.internal.definition.Definition;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import java.util.Optional;

/** A way of writing workflows down: a YAML text, or calls to the builder. */
@FunctionalInterface
public interface FrontEnd {
    /** Gives as much of the definition as can be made out; empty only after reporting an error. */
    Optional<Definition> read(Limits limits, Findings findings);
}
