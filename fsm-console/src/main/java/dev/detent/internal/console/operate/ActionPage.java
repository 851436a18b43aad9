package dev.detent.internal.console.operate;

import dev.detent.OperatorException;
import dev.detent.RestoreException;
import dev.detent.async.UndeliveredException;
import dev.detent.internal.console.http.Address;
import dev.detent.internal.console.http.Request;
import dev.detent.internal.console.http.Response;
import dev.detent.internal.console.view.FieldInput;
import dev.detent.internal.console.view.Frame;
import dev.detent.internal.console.view.Words;
import dev.detent.jdbc.InstanceDetails;
import dev.detent.jdbc.Operator;
import dev.detent.jdbc.OperatorResult;
import dev.detent.jdbc.StoredWorkflow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One action on one instance: its form, then what it would do, and then the action itself. All three are for the
 * revision that the instance's page showed, so nothing is done to an instance that has changed since.
 *
 * @param preview the result of a dry run, if this is the confirmation
 * @param refusal why the action cannot be taken as the form has it
 */
public record ActionPage(
        Request request,
        InstanceDetails details,
        Repair repair,
        Optional<OperatorResult> preview,
        Optional<String> refusal) {
    private static final String VALUE = "value.";

    public static Response show(Frame frame, StoredWorkflow workflow) {
        Request request = frame.request();
        InstanceDetails details = InstancePage.detailsOf(request, workflow);
        ActionPage form = new ActionPage(request, details, Repair.of(request), Optional.empty(), Optional.empty());
        if (form.isStale()) {
            return frame.render(409, "stale", form);
        }
        if (!request.isPost() || request.text("stage").equals("edit")) {
            return frame.render(200, "action", form);
        }
        try {
            Operator<String> operator = form.signature()
                    .operatorOf(workflow)
                    .withExpectedRevision(details.stored().revision());
            if (request.text("stage").equals("confirm")) {
                form.take(operator);
                return Response.redirect(Links.instance(details.stored())
                        .with("taken", form.repair.word())
                        .href());
            }
            return frame.render(200, "confirmation", form.withPreview(form.take(operator.dryRun())));
        } catch (OperatorException | RestoreException | UndeliveredException | IllegalArgumentException refused) {
            return frame.render(422, "action", form.withRefusal(refused));
        }
    }

    private ActionPage withPreview(OperatorResult result) {
        return new ActionPage(request, details, repair, Optional.of(result), Optional.empty());
    }

    private ActionPage withRefusal(RuntimeException cause) {
        return new ActionPage(request, details, repair, Optional.empty(), Optional.ofNullable(cause.getMessage()));
    }

    private boolean isStale() {
        return request.number("revision") != details.stored().revision()
                || request.has("paused") != details.stored().isPaused();
    }

    private OperatorResult take(Operator<String> operator) {
        if (repair == Repair.MOVE && chosenStates().isEmpty()) {
            throw new IllegalArgumentException("choose the state to move the instance to");
        }
        Map<String, @Nullable Object> values = new HashMap<>();
        changedInputs()
                .forEach(input -> values.put(
                        input.field().name(),
                        input.read(request).or(input::emptyString).orElse(null)));
        if (repair == Repair.SET && values.isEmpty()) {
            throw new IllegalArgumentException("choose at least one field to change");
        }
        return repair.take(operator, details.stored().id(), chosenStates(), values);
    }

    public Signature signature() {
        return Signature.of(request);
    }

    public Address address() {
        return Links.action(details.stored(), repair);
    }

    public List<String> states() {
        return StateChoices.of(details.model());
    }

    public boolean takesManyStates() {
        return StateChoices.areCombined(details.model());
    }

    public List<String> chosenStates() {
        return request.all("state");
    }

    public List<FieldInput> inputs() {
        return details.model().data().stream()
                .map(field -> new FieldInput(
                        field, VALUE + field.name(), "", details.maskedFields().contains(field.name())))
                .map(input -> input.withText(presentValueOf(input)).asSentIn(request))
                .toList();
    }

    public String presentValueOf(FieldInput input) {
        return Optional.ofNullable(details.data().get(input.field().name()))
                .map(Words::value)
                .orElse("");
    }

    /** Returns the value that a field is to have, as far as it may be shown. */
    public String newValueOf(FieldInput input) {
        return input.isSensitive()
                ? Words.MASK
                : input.read(request)
                        .or(input.field()::defaultValue)
                        .map(Words::value)
                        .orElse("");
    }

    /** Returns the controls whose box is ticked. A browser may alter a text that it only shows, so no other is read. */
    public List<FieldInput> changedInputs() {
        return inputs().stream().filter(this::isChanged).toList();
    }

    public boolean isChanged(FieldInput input) {
        return request.all("change").contains(input.field().name());
    }

    /** Returns the hidden fields that take the form through the confirmation. What was typed is encrypted. */
    public List<Map.Entry<String, String>> carriedFields() {
        Address fields = Address.of("").withEach("change", request.all("change"));
        for (String name : Stream.concat(
                        Stream.of("state", "actor", "reason"),
                        changedInputs().stream().map(FieldInput::parameter))
                .toList()) {
            fields = fields.withEncrypted(name, request.all(name), request.visitor());
        }
        return fields.parameters();
    }
}
