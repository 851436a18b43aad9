package dev.detent.contract;

import dev.detent.InstanceView;
import dev.detent.Workflow;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.step.Interpreter;
import java.util.Map;

/** A runtime with one parent and its descendants. Their work goes on in the background, or in {@link #catchUp}. */
interface FamilyDriver extends AutoCloseable {
    String ID = "the-one";

    /** Starts the parent. */
    Member start(Workflow<String, String, Void> workflow, Map<String, ?> data);

    /** Restarts the runtime with another version of the workflows, and returns the parent. */
    Member deploy(Workflow<String, String, Void> workflow);

    /** Does the work that is due, if the runtime does not do that by itself. */
    default void catchUp() {}

    @Override
    default void close() {}

    /** One instance of the family. */
    interface Member {
        /** Sends an event, and returns whether it was applied. */
        boolean send(String event, Object payload);

        default boolean send(String event) {
            return send(event, null);
        }

        void retryParked();

        InstanceView<String, Void> view();

        Member child(String workflow, String key);
    }

    /** Returns a view of a snapshot, which need not contain the instance's children. */
    static InstanceView<String, Void> viewOf(Workflow<String, String, Void> workflow, String id, String snapshot) {
        var compiled = (CompiledWorkflow<String, String, Void>) workflow;
        return new Interpreter<>(
                compiled.linked(), id, compiled.instanceFactory().restore(snapshot, id));
    }
}
