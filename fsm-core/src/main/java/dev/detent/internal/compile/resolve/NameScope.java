package dev.detent.internal.compile.resolve;

import static dev.detent.internal.diagnostic.MessageText.quote;

import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.DiagnosticCode;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.NameSuggester;
import dev.detent.internal.diagnostic.Trace;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The declared names of one kind, such as states or events. The scope numbers the names, and reports those that are
 * declared twice or are unknown.
 */
final class NameScope {
    static final int UNKNOWN = -1;

    /** The most misspelled names for which the intended name is guessed. Each guess searches all the names. */
    private static final int MAX_GUESSES = 100;

    private final String noun;
    private final DiagnosticCode unknown;
    private final Findings findings;
    private final List<Name> declared = new ArrayList<>();
    private final Map<String, Integer> numbers = new LinkedHashMap<>();
    private final Map<String, Integer> formerNumbers = new HashMap<>();
    private final Map<String, Integer> guesses = new HashMap<>();

    NameScope(String noun, DiagnosticCode unknown, Findings findings) {
        this.noun = noun;
        this.unknown = unknown;
        this.findings = findings;
    }

    /**
     * Gives the name the next number and returns true. If the name is already declared, reports it and returns false.
     */
    boolean declare(Name name) {
        Integer earlier = numbers.putIfAbsent(name.text(), declared.size());
        if (earlier != null) {
            findings.add(
                    DiagnosticCode.DUPLICATE_KEY,
                    name.place(),
                    "the " + noun + " " + quote(name.text()) + " is declared twice",
                    "remove or rename one, as names are unique in the whole workflow; the first is on line "
                            + declared.get(earlier).place().line());
            return false;
        }
        return declared.add(name);
    }

    /** Uses up a number for a name that was declared twice. */
    void skip(Name name) {
        declared.add(name);
    }

    /** Returns the name's number, or {@link #UNKNOWN} if the name is not declared. */
    int find(String name) {
        return numbers.getOrDefault(name, UNKNOWN);
    }

    /** Declares a former name for a number. Call this only after all current names are declared. */
    void declareFormer(Name name, int number) {
        Integer owner = numbers.containsKey(name.text())
                ? numbers.get(name.text())
                : formerNumbers.putIfAbsent(name.text(), number);
        if (owner != null && owner != number) {
            findings.add(
                    DiagnosticCode.DUPLICATE_KEY,
                    name.place(),
                    "the former name " + quote(name.text()) + " already stands for the " + noun + " "
                            + quote(declared.get(owner).text()),
                    "a stored name can mean only one " + noun + ": remove it from 'was'");
        }
    }

    String nameOf(int number) {
        return declared.get(number).text();
    }

    int size() {
        return declared.size();
    }

    List<Name> declared() {
        return List.copyOf(declared);
    }

    Map<String, Integer> withFormerNames() {
        Map<String, Integer> all = new HashMap<>(formerNumbers);
        all.putAll(numbers);
        return Collections.unmodifiableMap(all);
    }

    /** Returns the name's number. If the name is not declared, reports it and returns {@link #UNKNOWN}. */
    int resolve(Name name) {
        Integer number = numbers.get(name.text());
        if (number != null) {
            return number;
        }
        findings.add(
                unknown,
                name.place(),
                "unknown " + noun + " " + quote(name.text()),
                () -> help(name),
                () -> Trace.NONE);
        return UNKNOWN;
    }

    /**
     * Sets the bit of each name's number in {@code marks}. For an unknown name, sets the bit of the name that was most
     * likely meant, if there is one.
     */
    void markLikely(List<Name> names, BitSet marks) {
        names.stream()
                .flatMap(name -> isBareList(name)
                        ? Stream.of(name.text().split(",")).map(String::strip)
                        : Stream.of(name.text()))
                .mapToInt(this::guess)
                .filter(number -> number != UNKNOWN)
                .forEach(marks::set);
    }

    /** Returns whether the name is really a list that was written without its brackets, such as {@code A, B}. */
    private boolean isBareList(Name name) {
        return !numbers.containsKey(name.text())
                && numbers.containsKey(name.text().split(",", 2)[0].strip())
                && name.text().contains(",");
    }

    private int guess(String name) {
        Integer known = numbers.getOrDefault(name, formerNumbers.get(name));
        if (known != null) {
            return known;
        }
        if (guesses.size() >= MAX_GUESSES) {
            return guesses.getOrDefault(name, UNKNOWN);
        }
        return guesses.computeIfAbsent(
                name,
                text -> NameSuggester.nearest(text, numbers.keySet())
                        .map(numbers::get)
                        .orElse(UNKNOWN));
    }

    private String help(Name name) {
        Integer renamed = formerNumbers.get(name.text());
        if (renamed != null) {
            return "that is a former name: write " + quote(declared.get(renamed).text());
        }
        if (isBareList(name)) {
            return "put a list in brackets: [" + name.text() + "]";
        }
        return NameSuggester.help(name.text(), numbers.keySet(), noun + "s");
    }
}
