package dev.detent.internal.inspect;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.toSet;

import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.diagnostic.MessageText;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.step.StoredNames;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The names by which a user can ask for one workflow's states. They are the definition's names, including the former
 * ones and those of merged states, and the names under which stranded instances are stored.
 */
public final class StateNames {
    /** The current name of the state that each of the definition's names stands for. */
    private final Map<String, String> currentNames = new TreeMap<>();

    private final Set<String> all;

    /** Collects only the stored names, for a workflow that has no definition. */
    public StateNames(Collection<String> stored) {
        all = new TreeSet<>(stored);
    }

    StateNames(Collection<String> stored, CompiledWorkflow<String, String, Void> workflow) {
        this(stored);
        StoredNames<String, String> names = new StoredNames<>(workflow.linked());
        for (String name : workflow.linked().table().stateNumbers().keySet()) {
            currentNames.put(name, names.nameOfState(names.state(name).orElseThrow()));
            all.add(name);
        }
    }

    /** Returns the current name of a stored state, or the stored name if the definition has no such state. */
    String currentName(String stored) {
        return spellingsOf(stored, currentNames.keySet()).stream()
                .map(currentNames::get)
                .findFirst()
                .orElse(stored);
    }

    /**
     * Throws {@link IllegalArgumentException} unless the name that a user has typed stands for one of the known ones.
     */
    public static void requireAmong(String typed, Set<String> known) {
        if (spellingsOf(typed, known).isEmpty()) {
            throw new IllegalArgumentException(
                    "there is no state " + quote(typed) + "; " + NameSuggester.help(typed, known, "states"));
        }
    }

    public Set<String> all() {
        return all;
    }

    /** Returns a test for the stored names that stand for the state which the user has named. */
    public Predicate<String> storedAs(String typed) {
        List<String> spellings = spellingsOf(typed, all);
        Set<String> wanted = spellings.stream()
                .map(name -> currentNames.getOrDefault(name, name))
                .collect(toSet());
        // A service whose states are an enum also restores a name that an earlier version spelled in another way.
        return stored -> wanted.contains(stored)
                || spellingsOf(stored, currentNames.keySet()).stream()
                        .map(currentNames::get)
                        .anyMatch(wanted::contains);
    }

    /**
     * Returns the name itself if it is among the known ones, and otherwise those that differ from it only in case and
     * separators, as an enum's constant does.
     */
    public static List<String> spellingsOf(String name, Collection<String> known) {
        if (known.contains(name)) {
            return List.of(name);
        }
        String letters = MessageText.lettersAndDigits(name);
        return known.stream()
                .filter(own -> !letters.isEmpty() && letters.equals(MessageText.lettersAndDigits(own)))
                .toList();
    }
}
