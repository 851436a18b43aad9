package dev.detent.internal.scxml;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Turns a block of executable content into effects. Most blocks become one {@code set} and their raises, which is what
 * a transition can have in YAML. A block that is too large for that becomes several, and an {@code <if>} that spans
 * them keeps its decision in {@link ConditionFields}. An object of this class is used once.
 */
final class BlockCompiler {
    /** The most conditions of raised events that are stored so that a transition's {@code set} can come first. */
    private static final int MAX_STORED_CONDITIONS = 32;

    private final AttributeValueReader values;
    private final ConditionFields conditions;
    private final LogTranslator logs;
    private final Element element;
    private final List<Effect> effects = new ArrayList<>();
    private SymbolicBlock block = new SymbolicBlock();

    BlockCompiler(AttributeValueReader values, ConditionFields conditions, LogTranslator logs, Element element) {
        this.logs = logs;
        this.values = values;
        this.conditions = conditions;
        this.element = element;
    }

    List<Effect> compile(List<ExecutableContent> content) {
        content.forEach(own -> add(own, Term.TRUE, 0));
        block.values().keySet().removeIf(conditions::contains);
        if (element.name().equals("transition") && Effect.withoutLogs(effects).isEmpty()) {
            storeConditionsOfRaises();
        } else {
            endBlock();
        }
        return effects;
    }

    /** Adds content that runs if {@code guard} is true, and that is within so many split {@code <if>} elements. */
    private void add(ExecutableContent content, Term guard, int depth) {
        ExecutableContent guarded = ExecutableContent.If.of(guard, content);
        if (block.append(guarded)) {
            return;
        }
        endBlock();
        if (block.append(guarded)) {
            return;
        }
        if (content instanceof ExecutableContent.Assign assign) {
            block = SymbolicBlock.of(assign.field(), Term.choice(guard, assign.value(), assign.field()));
            endBlock();
        } else if (content instanceof ExecutableContent.If conditional) {
            split(conditional, guard, depth);
        } else {
            throw new IllegalStateException("an empty block has no room for a raise");
        }
    }

    private void split(ExecutableContent.If conditional, Term guard, int depth) {
        Term isTaken = conditions.field(2 * depth);
        Term isUndecided = conditions.field(2 * depth + 1);
        assign(isUndecided, guard);
        for (ExecutableContent.Branch branch : conditional.branches()) {
            assign(isTaken, Term.all(List.of(isUndecided, branch.condition())));
            assign(isUndecided, Term.all(List.of(isUndecided, isTaken.negated())));
            for (ExecutableContent content : branch.body()) {
                add(content, isTaken, depth + 1);
            }
        }
    }

    private void assign(Term field, Term value) {
        add(new ExecutableContent.Assign(field, value), Term.TRUE, 0);
    }

    /** Ends a transition's only block. A raise that needs the old data reads its condition from a field. */
    private void storeConditionsOfRaises() {
        List<Term> stale = staleConditions();
        if (stale.size() > MAX_STORED_CONDITIONS) {
            endBlock();
            return;
        }
        for (int i = 0; i < stale.size(); i++) {
            block.values().put(conditions.field(i), stale.get(i));
        }
        addLogs();
        addSet();
        addRaises(condition -> stale.contains(condition) ? conditions.field(stale.indexOf(condition)) : condition);
    }

    private void endBlock() {
        addLogs();
        if (staleConditions().isEmpty()) {
            addSet();
            addRaises(UnaryOperator.identity());
        } else {
            addRaises(UnaryOperator.identity());
            addSet();
        }
        block = new SymbolicBlock();
    }

    /** Returns the conditions of raised events that read a field which the block sets. */
    private List<Term> staleConditions() {
        return block.raised().stream()
                .map(SymbolicBlock.RaisedEvent::condition)
                .filter(condition -> condition.readsAnyOf(block.values().keySet()))
                .distinct()
                .toList();
    }

    /** Adds the block's logs, which read the data from before its {@code set}. */
    private void addLogs() {
        block.logged().forEach(line -> logs.effect(line).ifPresent(effects::add));
    }

    private void addSet() {
        List<Effect.Update> updates = new ArrayList<>();
        block.values().forEach((field, value) -> {
            conditions.noteSet(field, element.place());
            values.expression(value, element.place())
                    .ifPresent(
                            parsed -> updates.add(new Effect.Update(new Name(field.text(), element.place()), parsed)));
        });
        Effect.setting(updates).ifPresent(effects::add);
    }

    private void addRaises(UnaryOperator<Term> replacement) {
        for (SymbolicBlock.RaisedEvent raised : block.raised()) {
            Name event = raised.event();
            if (raised.condition().equals(Term.TRUE)) {
                effects.add(new Effect(Effect.Kind.RAISE, event));
            } else if (!raised.condition().equals(Term.FALSE)) {
                values.expression(replacement.apply(raised.condition()), event.place())
                        .ifPresent(condition -> effects.add(conditions.raiseIf(event, condition)));
            }
        }
    }
}
