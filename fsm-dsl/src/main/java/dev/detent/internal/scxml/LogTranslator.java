package dev.detent.internal.scxml;

import dev.detent.internal.definition.Effect;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.expr.ParsedExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Translates the {@code <log>} elements of one document. A log is never a reason to refuse the document, so nothing is
 * reported, and the logs have a budget of their own. Beyond it, they lose their values, and those within an {@code
 * <if>} are dropped.
 */
final class LogTranslator {
    private static final int MAX_CHARS = 1_000;

    /** The greatest size of one log's value as it is written. */
    private static final int MAX_SIZE = 200;

    private final ScriptReader scripts;
    private final Limits limits;

    /** The size that the terms of the remaining logs may have together. */
    private long sizeLeft = 200_000;

    LogTranslator(ScriptReader scripts, Limits limits) {
        this.scripts = scripts;
        this.limits = limits;
    }

    /** Returns the log, or empty if it has nothing to write. */
    Optional<ExecutableContent> read(Element log) {
        String label = log.attribute("label")
                .map(given -> given.value().text().strip())
                .orElse("");
        List<Term> parts = log.attribute("expr")
                .filter(expr -> sizeLeft > 0 && expr.value().text().length() <= MAX_CHARS)
                .map(scripts::textParts)
                .filter(own -> sizeOf(own) <= MAX_SIZE)
                .orElse(List.of());
        sizeLeft -= sizeOf(parts);
        return label.isEmpty() && parts.isEmpty()
                ? Optional.empty()
                : Optional.of(new ExecutableContent.Log(new Name(label, log.place()), parts));
    }

    Optional<Effect> effect(SymbolicBlock.LoggedLine line) {
        Name label = line.log().label();
        Effect.Update condition = Optional.of(line.condition())
                .filter(own -> own.equals(Term.TRUE) || (!own.equals(Term.FALSE) && spend(own.size())))
                .flatMap(own -> update("if", own, label))
                .orElse(null);
        if (condition == null) {
            return Optional.empty();
        }
        List<Term> parts = line.log().parts();
        List<Effect.Update> updates = new ArrayList<>(List.of(condition));
        if (spend(sizeOf(parts))) {
            parts.forEach(part -> update("value", part, label).ifPresent(updates::add));
        }
        return Optional.of(
                new Effect(Effect.Kind.LOG, label, updates.size() > parts.size() ? updates : List.of(condition)));
    }

    private boolean spend(long size) {
        boolean fits = size <= sizeLeft;
        sizeLeft -= fits ? size : 0;
        return fits;
    }

    private Optional<Effect.Update> update(String role, Term term, Name label) {
        return ParsedExpression.parse(
                        TermWriter.write(ExactIntegers.exact(term), label.place()), limits, new Findings())
                .map(parsed -> new Effect.Update(new Name(role, label.place()), parsed));
    }

    private static long sizeOf(List<Term> terms) {
        return terms.stream().mapToLong(Term::size).sum();
    }
}
