package dev.detent.kafka;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.Attempt;
import dev.detent.InstanceView;
import dev.detent.Outcome;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.step.Interpreter;
import dev.detent.internal.step.LinkedWorkflow;
import dev.detent.internal.step.StoredNames;
import dev.detent.internal.table.Lists;
import dev.detent.kafka.StepOutcome.Kind;
import java.util.List;

/** Puts outcomes into the workflow's names. Each method is given the instance as the step left it. */
final class OutcomeWriter<S, E> {

    private final StoredNames<S, E> spelling;

    OutcomeWriter(LinkedWorkflow<S, E, ?> program) {

        spelling = new StoredNames<>(program);
    }

    StepOutcome of(Kind kind, InstanceView<S, ?> instance) {
        return new StepOutcome(head(kind, instance));
    }

    StepOutcome applied(Kind kind, InstanceView<S, ?> instance, Outcome.Applied<S, E> step) {
        E event = step.event();
        return new StepOutcome(head(kind, instance)
                .with("event", event == null ? null : spelling.nameOfEvent(event))
                .with("trigger", step.trigger())
                .with("from", spelling.nameOfState(step.from()))
                .withNames("emitted", step.emitted())
                .withNames("dropped", names(step.dropped())));
    }

    StepOutcome deferred(InstanceView<S, ?> instance, E event) {
        return new StepOutcome(head(Kind.DEFERRED, instance).with("event", spelling.nameOfEvent(event)));
    }

    StepOutcome refused(InstanceView<S, ?> instance, Outcome.Refused<S, E> refusal) {
        return new StepOutcome(refusal(instance, spelling.nameOfEvent(refusal.event()), refusal.why(), refusal.reason())
                .with("guard", refusal.guard().orElse(null))
                .withNames("allowed", names(refusal.allowed())));
    }

    StepOutcome unknown(Interpreter<S, E, ?> instance, String event) {
        return new StepOutcome(
                refusal(instance, event, Outcome.Why.UNKNOWN_EVENT, "the workflow has no event " + quote(event))
                        .withNames("allowed", names(instance.allowedEvents())));
    }

    StepOutcome late(InstanceView<S, ?> instance, Attempt<?> attempt) {
        return new StepOutcome(head(Kind.LATE, instance)
                .with("trigger", "done:" + attempt.task())
                .with("key", attempt.key()));
    }

    private RecordFields refusal(InstanceView<S, ?> instance, String event, Outcome.Why why, String reason) {
        return head(Kind.REFUSED, instance)
                .with("event", event)
                .with("why", why.code())
                .with("reason", reason);
    }

    private RecordFields head(Kind kind, InstanceView<S, ?> instance) {
        return new RecordFields()
                .with("outcome", MessageText.kebabCase(kind))
                .with("revision", instance.revision())
                .with("state", spelling.nameOfState(instance.state()))
                .with("states", Lists.map(instance.states(), spelling::nameOfState));
    }

    private List<String> names(List<E> events) {
        return Lists.map(events, spelling::nameOfEvent);
    }
}
