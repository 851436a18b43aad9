package dev.detent.internal.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.detent.internal.expr.BadValueException;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.Getter;
import dev.detent.internal.expr.PayloadReader;
import dev.detent.internal.expr.SensitiveValues;
import dev.detent.internal.pending.Invocation;
import dev.detent.internal.pending.PendingWork;
import dev.detent.internal.pending.UndoRecord;
import dev.detent.internal.table.Table;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects the sensitive values that the user's code could have seen in an instance, and so could have quoted in an
 * exception. Values are collected only after a failure, so a step that succeeds pays nothing for them.
 */
final class SensitiveValueCollector {
    private final Table table;
    private final Map<String, Getter> accessors;
    private final boolean hasSensitiveFields;

    SensitiveValueCollector(Table table, Map<String, Getter> accessors) {
        this.table = table;
        this.accessors = accessors;
        hasSensitiveFields = table.hasSensitiveFields();
    }

    /** Returns the sensitive values of the data, the latest payload, the pending work and the context. */
    SensitiveValues of(InstanceState<?, ?, ?> instance) {
        if (!hasSensitiveFields) {
            return SensitiveValues.NONE;
        }
        List<Field> data = table.fields().data();
        SensitiveValues values = SensitiveValues.of(data, instance.data())
                .and(data, instance.committedState().data().toMap(data));
        PayloadReader reader = instance instanceof StepContext<?, ?, ?> step ? latestPayloadReader(step) : null;
        if (reader != null) {
            values = values.and(reader.fields(), instance.payloadValues(reader.fields()));
        }
        return withContext(withPendingWork(values, instance.pendingWork()), instance.contextOrNull());
    }

    /** Returns the reader of the running microstep's payload, or else that of the latest earlier microstep with one. */
    private static @Nullable PayloadReader latestPayloadReader(StepContext<?, ?, ?> step) {
        PayloadReader reader = step.latestMicrostep().payloadReader;
        List<? extends LinkedMicrostep<?, ?, ?>> taken = step.macrostep == null ? List.of() : step.macrostep.taken;
        for (int i = taken.size() - 1; reader == null && i >= 0; i--) {
            reader = taken.get(i).payloadReader;
        }
        return reader;
    }

    private SensitiveValues withPendingWork(SensitiveValues known, PendingWork work) {
        SensitiveValues values = known;
        for (PendingWork.QueuedEvent deferred : work.deferredEvents()) {
            Map<String, Object> payload = deferred.payload();
            values = payload == null ? values : values.and(table.payloadOf(deferred.event()), payload);
        }
        for (Invocation invocation : work.invocations()) {
            values = values.and(invocation.planIn(table).result(), invocation.fields());
        }
        for (UndoRecord task : work.undoLog().records()) {
            values = values.and(
                    table.schedule().taskOf(task.state()).result(), requireNonNullElse(task.result(), Map.of()));
        }
        return values;
    }

    private SensitiveValues withContext(SensitiveValues known, @Nullable Object context) {
        SensitiveValues values = known;
        for (Field field : table.fields().context()) {
            if (field.sensitive() && context != null) {
                try {
                    Object value =
                            requireNonNull(accessors.get(field.name())).boxed().apply(context);
                    values = values.and(List.of(field), Collections.singletonMap(field.name(), value));
                } catch (RuntimeException unreadable) {
                    // An accessor that fails here has probably caused the failure too, and may quote its value.
                    values = unreadable instanceof BadValueException ? values : values.andMessagesOf(unreadable);
                }
            }
        }
        return values;
    }
}
