package dev.detent.internal.verify.search;

import dev.detent.internal.expr.Field;
import dev.detent.internal.table.JavaCode;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of the user's Java, with everything that the code can see of the instance. The instance's id and context do
 * not depend on the workflow, and are left out. A context field is read from the context alone, so the call that reads
 * it has no view.
 */
public record JavaCall(JavaCode code, @Nullable View view) {
    /** Stands for the whole payload that was sent with the stimulus, which is the same object for every workflow. */
    static final Object SENT_PAYLOAD = new Object();

    /**
     * What a guard or an action can see. A search chooses a value only when it is read, so some parts are functions.
     *
     * @param payload supplies {@link #SENT_PAYLOAD}, a map of declared fields, or nothing
     * @param source the name of the source state, or null if asking for it fails
     * @param target the name of the target state, or null if asking for it fails
     * @param assigned the data fields that may differ from their starting values
     */
    public record View(
            @Nullable String event,
            Supplier<Optional<Object>> payload,
            @Nullable String source,
            @Nullable String target,
            Set<String> assigned,
            Function<Field, Object> data) {}

    public boolean isAction() {
        return code.kind() == JavaCode.Kind.ACTION;
    }
}
