package dev.detent.internal.pattern;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.Objects.requireNonNull;

import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.Trace;
import dev.detent.internal.pattern.PatternReferences.Reference;
import dev.detent.internal.syntax.Budget;
import dev.detent.internal.syntax.SyntaxException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether each name in a pattern and its definitions is an event or a definition. One depth-first traversal
 * reads each definition where it is first used. Definitions that the pattern does not use are read last.
 */
final class PatternNameResolver {
    /**
     * A pattern or definition that is being read, with its remaining references. The name is null for the pattern
     * itself.
     */
    private record Visit(@Nullable String name, SourceExcerpt text, Iterator<Reference> rest) {}

    private final Map<String, SourceExcerpt> definitions;
    private final boolean eventsAreDeclared;
    private final EventPattern.@Nullable RuleNames ofRule;
    private final Limits limits;
    private final Findings findings;
    private final Budget budget;
    private final Set<String> events = new LinkedHashSet<>();
    private final Set<String> mentioned = new HashSet<>();
    private final Set<String> entered = new HashSet<>();
    private final Set<String> finished = new LinkedHashSet<>();
    private final Deque<Visit> path = new ArrayDeque<>();
    private boolean hasErrors;

    private PatternNameResolver(
            Map<String, SourceExcerpt> definitions,
            boolean declared,
            EventPattern.@Nullable RuleNames ofRule,
            Limits limits,
            Findings findings) {
        this.definitions = definitions;
        this.eventsAreDeclared = declared;
        this.ofRule = ofRule;
        this.limits = limits;
        this.findings = findings;
        budget = new Budget(limits, "the pattern");
    }

    /**
     * Returns the resolved names, or nothing after reporting the mistakes. Takes time linear in the length of the
     * pattern and its definitions.
     */
    static Optional<PatternNameResolver> resolve(
            SourceExcerpt pattern,
            Map<String, SourceExcerpt> definitions,
            @Nullable List<String> declaredEvents,
            EventPattern.@Nullable RuleNames ofRule,
            Limits limits,
            Findings findings) {
        PatternNameResolver names =
                new PatternNameResolver(definitions, declaredEvents != null, ofRule, limits, findings);
        if (declaredEvents != null) {
            names.events.addAll(declaredEvents);
        }
        names.walk(null, pattern);
        for (Map.Entry<String, SourceExcerpt> definition : definitions.entrySet()) {
            names.requireNoEvent(definition.getKey(), definition.getValue());
            if (names.entered.add(definition.getKey())) {
                names.walk(definition.getKey(), definition.getValue());
            }
        }
        return names.hasErrors ? Optional.empty() : Optional.of(names);
    }

    List<String> events() {
        return List.copyOf(events);
    }

    Set<String> mentioned() {
        return mentioned;
    }

    /** Returns the names of the definitions, ordered so that each comes after the definitions that it uses. */
    Set<String> definitionsInOrder() {
        return finished;
    }

    private void walk(@Nullable String name, SourceExcerpt text) {
        enter(name, text);
        while (!path.isEmpty()) {
            Visit visit = path.element();
            if (visit.rest().hasNext()) {
                resolveReference(visit.rest().next(), visit);
            } else {
                path.pop();
                if (visit.name() != null) {
                    finished.add(visit.name());
                }
            }
        }
    }

    private void enter(@Nullable String name, SourceExcerpt text) {
        Optional<List<Reference>> references = PatternReferences.in(text, budget, limits, findings);
        hasErrors |= references.isEmpty();
        path.push(new Visit(name, text, references.orElse(List.of()).iterator()));
    }

    private void resolveReference(Reference reference, Visit visit) {
        String name = reference.name();
        SourceExcerpt definition = definitions.get(name);
        if (name.startsWith(PatternSyntax.STATE_PREFIX)) {
            resolveState(reference, visit.text());
        } else if (definition == null) {
            mentioned.add(name);
            if (!eventsAreDeclared) {
                events.add(name);
            } else if (ofRule != null && name.startsWith(PatternSyntax.MESSAGE_PREFIX) && !events.contains(name)) {
                resolveMessage(name, ofRule.messages(), visit.text().place(reference.offset(), reference.length()));
            } else if (!events.contains(name)) {
                reportUnknown(name, visit.text().place(reference.offset(), reference.length()));
            }
        } else if (entered.add(name)) {
            enter(name, definition);
        } else if (!finished.contains(name)) {
            String user = requireNonNull(visit.name());
            hasErrors = true;
            findings.add(
                    DiagnosticCode.SYNTAX,
                    visit.text().place(reference.offset(), reference.length()),
                    "the definition " + quote(name) + " refers to itself"
                            + (user.equals(name) ? "" : ", through " + quote(user)),
                    "repeat with * or +; if an event is meant, give the definition another name");
        }
    }

    private void resolveState(Reference reference, SourceExcerpt text) {
        if (ofRule == null) {
            hasErrors = true;
            PatternSyntax.report(new SyntaxException("", reference.offset(), 1), text, findings);
        } else if (ofRule.states()
                .test(
                        reference.name().substring(PatternSyntax.STATE_PREFIX.length()),
                        text.place(reference.offset(), reference.length()))) {
            events.add(reference.name());
        } else {
            hasErrors = true;
        }
    }

    private void resolveMessage(String symbol, List<String> messages, SourceSpan place) {
        String name = symbol.substring(1);
        if (messages.contains(name)) {
            events.add(symbol);
        } else {
            hasErrors = true;
            findings.add(
                    DiagnosticCode.UNKNOWN_EVENT,
                    place,
                    "the workflow emits no message " + quote(name),
                    NameSuggester.help(name, messages, "messages"));
        }
    }

    private void reportUnknown(String name, SourceSpan place) {
        hasErrors = true;
        findings.add(
                DiagnosticCode.UNKNOWN_EVENT,
                place,
                "unknown event " + quote(name),
                () -> help(name),
                () -> Trace.NONE);
    }

    private String help(String name) {
        List<String> known = new ArrayList<>(events);
        known.removeIf(symbol -> symbol.startsWith(PatternSyntax.STATE_PREFIX));
        known.addAll(definitions.keySet());
        return NameSuggester.help(name, known, definitions.isEmpty() ? "events" : "events and definitions");
    }

    private void requireNoEvent(String name, SourceExcerpt definition) {
        if (events.contains(name)) {
            hasErrors = true;
            findings.add(
                    DiagnosticCode.DUPLICATE_KEY,
                    definition.placeAt().apply(0),
                    quote(name) + " is both an event and a definition",
                    "give the definition another name");
        }
    }
}
