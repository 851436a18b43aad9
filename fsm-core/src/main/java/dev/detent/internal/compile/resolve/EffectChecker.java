package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.expr.Assignment;
import dev.detent.internal.expr.Expr;
import dev.detent.internal.expr.Expr.Origin;
import dev.detent.internal.expr.Field;
import dev.detent.internal.expr.FieldScope;
import dev.detent.internal.expr.TypeChecker;
import dev.detent.internal.table.Operation;
import dev.detent.internal.table.TaskPlan;
import dev.detent.internal.table.WorkflowFields;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Type-checks the effects of transitions and states, and turns them into operations. */
final class EffectChecker {
    /** A message is stored within other JSON, whose depth is limited. */
    private static final int MAX_MESSAGE_DEPTH = 4;

    /** A message's field takes any type, so nothing else would report that a date has been read as an int. */
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private final WorkflowFields fields;
    private final NameScope events;
    private final Findings findings;

    EffectChecker(WorkflowFields fields, NameScope events, Findings findings) {
        this.fields = fields;
        this.events = events;
        this.findings = findings;
    }

    Operation operation(Effect effect, FieldScope scope) {
        String name = effect.name().text();
        return switch (effect.kind()) {
            case SET -> Operation.setting(entries(effect, (update, position) -> dataEntry(update, scope)));
            case DO -> Operation.named(Operation.Kind.DO, name);
            case RAISE -> raising(effect, scope);
            case EMIT ->
                Operation.named(Operation.Kind.EMIT, name)
                        .withPayload(entries(effect, (update, position) -> messageEntry(update, position, scope)));
            case LOG -> Operation.named(Operation.Kind.LOG, name).withPayload(logEntries(effect, scope));
        };
    }

    /** Checks the entries of a log, and reports nothing. A fault drops the value or, in the condition, everything. */
    private static List<Assignment> logEntries(Effect log, FieldScope scope) {
        List<Assignment> entries = new ArrayList<>();
        for (Effect.Update update : log.updates()) {
            Expr value =
                    TypeChecker.check(update.value(), scope, new Findings()).orElse(null);
            if (value == null) {
                return entries.stream().limit(1).toList();
            }
            Field field = Field.of(update.field().text(), value.type());
            entries.add(new Assignment(new Expr.Read(Origin.EVENT, entries.size(), field), value, update.value()));
        }
        return List.copyOf(entries);
    }

    /** Returns the entries that have no error. The function is also given the position that the entry would get. */
    private List<Assignment> entries(Effect effect, BiFunction<Effect.Update, Integer, Optional<Assignment>> check) {
        Map<String, Assignment> entries = new LinkedHashMap<>();
        for (Effect.Update update : effect.updates()) {
            Name field = update.field();
            if (entries.containsKey(field.text())) {
                findings.add(
                        DiagnosticCode.DUPLICATE_KEY,
                        field.place(),
                        quote(field.text()) + " is set twice",
                        "remove one");
            } else {
                check.apply(update, entries.size()).ifPresent(entry -> entries.put(field.text(), entry));
            }
        }
        return List.copyOf(entries.values());
    }

    private Optional<Assignment> dataEntry(Effect.Update update, FieldScope scope) {
        Name name = update.field();
        Optional<Expr.Read> target = scope.find(Origin.DATA, name.text());
        if (target.isEmpty() && !scope.faulty().contains(name.text())) {
            findings.add(
                    DiagnosticCode.UNKNOWN_FIELD,
                    name.place(),
                    "there is no data field " + quote(name.text()) + " to set",
                    () -> NameSuggester.help(name.text(), Field.names(fields.data()), "data fields"),
                    () -> Trace.NONE);
        }
        return target.flatMap(field -> assignment(field, update, scope));
    }

    private Operation raising(Effect effect, FieldScope scope) {
        Name event = effect.name();
        int trigger = events.resolve(event);
        Set<String> given =
                effect.updates().stream().map(update -> update.field().text()).collect(Collectors.toSet());
        List<String> missing = Field.names(fields.payloadOf(event.text()).stream()
                .filter(field -> field.isRequired() && !given.contains(field.name()))
                .toList());
        if (!missing.isEmpty()) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    event.place(),
                    quote(event.text()) + " needs a payload with " + MessageText.list(missing),
                    "write raise: {" + event.text() + ": {" + missing.get(0) + ": ...}}, or give the field a default");
        }
        return Operation.raising(event.text(), trigger)
                .withPayload(
                        trigger == NameScope.UNKNOWN
                                ? List.of()
                                : entries(effect, (update, position) -> eventEntry(event, update, position, scope)));
    }

    private Optional<Assignment> eventEntry(Name event, Effect.Update update, int position, FieldScope scope) {
        Name name = update.field();
        List<Field> declared = fields.payloadOf(event.text());
        Optional<Field> field =
                declared.stream().filter(own -> own.name().equals(name.text())).findFirst();
        if (field.isEmpty() && !scope.faulty().contains(FieldScope.written(Origin.EVENT, name.text()))) {
            findings.add(
                    DiagnosticCode.UNKNOWN_FIELD,
                    name.place(),
                    "the event " + quote(event.text()) + " has no field " + quote(name.text()),
                    declared.isEmpty()
                            ? "declare it under 'events'"
                            : NameSuggester.help(name.text(), Field.names(declared), "fields"));
        }
        return field.flatMap(own -> assignment(new Expr.Read(Origin.EVENT, position, own), update, scope));
    }

    private Optional<Assignment> messageEntry(Effect.Update update, int position, FieldScope scope) {
        String text = update.value().text();
        if (DATE.matcher(text).matches()) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    update.value().place(),
                    "the field of a message is an expression, in which " + quote(text) + " is a subtraction",
                    "write timestamp(\"" + text + "T00:00:00Z\") for a time, or '\"" + text + "\"' for text");
        }
        Optional<Expr> checked = TypeChecker.checkPart(update.value(), scope, findings);
        if (checked.filter(value -> value.type().depth() > MAX_MESSAGE_DEPTH).isPresent()) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    update.value().place(),
                    "the field of a message can have at most " + MAX_MESSAGE_DEPTH + " levels of lists and records",
                    "give the message several fields");
        }
        return checked.map(value -> {
            Field field = Field.computed(
                    update.field().text(), value.type(), value.mayGiveNoValue(), maySpellSensitiveValue(value));
            return new Assignment(new Expr.Read(Origin.EVENT, position, field), value, update.value());
        });
    }

    /** Returns whether the value comes from a sensitive field, or from a task's error, which may quote such a field. */
    private boolean maySpellSensitiveValue(Expr value) {
        return value.readsSensitiveField()
                || (value.reads().contains(new Expr.Read(Origin.EVENT, 0, TaskPlan.ERROR))
                        && (Field.anySensitive(fields.data()) || Field.anySensitive(fields.context())));
    }

    private Optional<Assignment> assignment(Expr.Read target, Effect.Update update, FieldScope scope) {
        Field field = target.field();
        Optional<Expr> value = TypeChecker.checkValue(update.value(), field, quote(field.name()), scope, findings);
        if (value.orElse(null) instanceof Expr.Literal constant) {
            checkConstant(field, constant.value(), update.value().place());
        }
        return value.map(expr -> new Assignment(target, expr, update.value()));
    }

    /** Reports a decimal with too many digits, which is most often a typing error. */
    private void checkConstant(Field field, Object value, SourceSpan place) {
        Integer scale = field.scale();
        if (value instanceof BigDecimal number
                && scale != null
                && number.stripTrailingZeros().scale() > scale) {
            findings.add(
                    DiagnosticCode.TYPE_MISMATCH,
                    place,
                    quote(field.name()) + " cannot be " + quote(value.toString()),
                    "its scale is " + scale + "; use round()");
        }
    }
}
