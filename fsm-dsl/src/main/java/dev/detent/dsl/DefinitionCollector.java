package dev.detent.dsl;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.assembly.Assembler;
import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.definition.CalendarDeclaration;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.FieldDeclaration;
import dev.detent.internal.definition.FieldDeclarations;
import dev.detent.internal.definition.Name;
import dev.detent.internal.definition.PatternDeclaration;
import dev.detent.internal.definition.State;
import dev.detent.internal.definition.Transition;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects what the user has declared through the builders, and turns those declarations into a definition. */
final class DefinitionCollector<S, E, C> implements FrontEnd {
    final Assembler<S, E, C> assembler;
    final List<Name> listedStates = new ArrayList<>();
    final List<Name> listedEvents = new ArrayList<>();
    final List<TransitionBuilder<S, E, C>> transitions = new ArrayList<>();
    final List<RuleBuilder<S, E, C>> rules = new ArrayList<>();
    final List<Name> allow = new ArrayList<>();
    final List<FieldDeclaration> data = new ArrayList<>();
    final List<CalendarDeclaration> calendars = new ArrayList<>();
    final List<Name> dropped = new ArrayList<>();
    final List<FieldDeclaration> context = new ArrayList<>();
    final List<Map.Entry<Name, FieldDeclaration>> payloadFields = new ArrayList<>();
    final List<Map.Entry<Name, SourceExcerpt>> definitions = new ArrayList<>();

    @Nullable
    SourceExcerpt pattern;

    int version = 1;

    @Nullable
    String description;

    List<Name> initial = List.of();
    boolean nondeterministic;
    boolean prefixMatching;

    private final Name name;
    private final Map<String, Name> firstMentions = new LinkedHashMap<>();
    private final Map<String, StateBuilder<S, E, C>> settings = new LinkedHashMap<>();

    DefinitionCollector(Name name, Assembler<S, E, C> assembler) {
        this.name = name;
        this.assembler = assembler;
    }

    Name stateName(S state) {
        Name mention = CallSite.name(assembler.states().nameOf(state));
        firstMentions.putIfAbsent(mention.text(), mention);
        return mention;
    }

    List<Name> stateNames(S state, S[] others) {
        List<Name> names = new ArrayList<>(List.of(stateName(state)));
        for (S other : others) {
            names.add(stateName(other));
        }
        return names;
    }

    Name eventName(E event) {
        return CallSite.name(assembler.events().nameOf(event));
    }

    StateBuilder<S, E, C> settings(S state) {
        Name mention = stateName(state);
        return settings.computeIfAbsent(mention.text(), text -> new StateBuilder<>(mention, this));
    }

    @Override
    public Optional<Definition> read(Limits limits, Findings findings) {
        StateTree tree = new StateTree(settings, limits, findings);
        List<State> states = tree.build(stateNames()).orElse(null);
        if (states == null) {
            return Optional.empty();
        }
        boolean partial = reportUnlisted(tree.names(), findings);
        return Optional.of(Definition.builder(name)
                .version(version)
                .description(description)
                .states(states)
                .initial(initial.isEmpty() ? defaultInitialState(states) : initial)
                .events(eventNames())
                .transitions(transitions.stream()
                        .map(transition -> transition.build(limits, findings))
                        .toList())
                .rules(rules.stream()
                        .flatMap(rule -> rule.build(limits, findings).stream())
                        .toList())
                .schema(new FieldDeclarations(
                        List.copyOf(data), List.copyOf(context), payloads(findings), List.copyOf(dropped)))
                .calendars(List.copyOf(calendars))
                .pattern(pattern == null ? null : new PatternDeclaration(pattern, definitions(findings)))
                .nondeterministic(nondeterministic)
                .allow(List.copyOf(allow))
                .prefixMatching(prefixMatching)
                .partial(partial)
                .build());
    }

    private Map<String, List<FieldDeclaration>> payloads(Findings findings) {
        List<Name> listed = eventNames();
        Set<String> known = new LinkedHashSet<>(listed == null ? List.of() : Name.texts(listed));
        if (listed == null) {
            transitions.forEach(transition -> known.addAll(Name.texts(transition.events())));
        }
        Map<String, List<FieldDeclaration>> payloads = new HashMap<>();
        for (Map.Entry<Name, FieldDeclaration> field : payloadFields) {
            Name event = field.getKey();
            if (!known.contains(event.text()) && (listed != null || pattern == null)) {
                findings.add(
                        DiagnosticCode.UNKNOWN_EVENT,
                        event.place(),
                        "unknown event " + quote(event.text()),
                        NameSuggester.help(event.text(), known, "events"));
            }
            payloads.computeIfAbsent(event.text(), text -> new ArrayList<>()).add(field.getValue());
        }
        return payloads;
    }

    private Map<String, SourceExcerpt> definitions(Findings findings) {
        Map<String, SourceExcerpt> byName = new LinkedHashMap<>();
        for (Map.Entry<Name, SourceExcerpt> definition : definitions) {
            Name defined = definition.getKey();
            if (byName.putIfAbsent(defined.text(), definition.getValue()) != null) {
                findings.add(
                        DiagnosticCode.DUPLICATE_KEY,
                        defined.place(),
                        quote(defined.text()) + " is defined twice",
                        "remove one");
            }
        }
        return byName;
    }

    private List<Name> stateNames() {
        if (!listedStates.isEmpty() || pattern != null) {
            return listedStates;
        }
        if (!assembler.states().type().isEnum()) {
            return firstMentions.values().stream()
                    .filter(mention -> !mention.text().equals(Transition.ANY_STATE))
                    .toList();
        }
        Set<String> former = new HashSet<>();
        settings.values().forEach(state -> former.addAll(Name.texts(state.was)));
        return assembler.states().constants().stream()
                .filter(constant -> !former.contains(constant))
                .map(constant -> firstMentions.getOrDefault(constant, new Name(constant, name.place())))
                .toList();
    }

    /**
     * Returns the default initial state for a workflow whose states are unlisted strings: the top-level state that is
     * or contains the first source of a transition. The first state that is mentioned would be a poor default, because
     * the first mention may be in {@code finals(...)}. Returns an empty list if the states are listed or are an enum.
     */
    private List<Name> defaultInitialState(List<State> top) {
        if (!listedStates.isEmpty() || assembler.states().type().isEnum()) {
            return List.of();
        }
        return transitions.stream()
                .map(TransitionBuilder::firstSource)
                .filter(source -> !source.text().equals(Transition.ANY_STATE))
                .limit(1)
                .flatMap(source -> top.stream()
                        .filter(state -> isOrContains(state, source.text()))
                        .limit(1))
                .map(State::name)
                .toList();
    }

    private static boolean isOrContains(State state, String name) {
        return state.name().text().equals(name)
                || state.children().stream().anyMatch(child -> isOrContains(child, name));
    }

    private @Nullable List<Name> eventNames() {
        if (!listedEvents.isEmpty()) {
            return List.copyOf(listedEvents);
        }
        return assembler.events().type().isEnum()
                ? assembler.events().constants().stream()
                        .map(constant -> new Name(constant, name.place()))
                        .toList()
                : null;
    }

    /** Reports each state that has settings but is not declared, and returns whether there was such a state. */
    private boolean reportUnlisted(Set<String> states, Findings findings) {
        List<Name> unlisted = settings.values().stream()
                .map(state -> state.name)
                .filter(state -> !states.contains(state.text()))
                .toList();
        unlisted.forEach(state -> findings.add(
                DiagnosticCode.UNKNOWN_STATE,
                state.place(),
                "unknown state " + quote(state.text()),
                () -> NameSuggester.help(state.text(), states, "states"),
                () -> Trace.NONE));
        return !unlisted.isEmpty();
    }
}
