package dev.detent.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.detent.internal.automata.Seeds;
import dev.detent.internal.diagnostic.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RandomGrammarsTest {
    private static final int MAX_LENGTH = 5;
    private static final List<String> RULES = List.of("S", "A", "B");
    private static final List<String> SYMBOLS = List.of("S", "A", "B", "a", "b", "c");

    @Test
    void aTableWithNoConflictAcceptsExactlyWhatTheRulesDerive() {
        List<String> texts = new ArrayList<>(List.of(""));
        for (int index = 0; texts.get(index).length() < MAX_LENGTH; index++) {
            for (String letter : List.of("a", "b", "c")) {
                texts.add(texts.get(index) + letter);
            }
        }
        List<Grammar> tried = new ArrayList<>();
        Seeds.forEach(600, random -> {
            Grammar grammar = grammar(random);
            CompiledGrammar language =
                    grammar.unproductiveRules().isEmpty() ? CompiledGrammar.analyze(grammar, Limits.DEFAULT) : null;
            if (language != null && language.conflicts().isEmpty()) {
                tried.add(grammar);
                assertThat(texts.stream()
                                .filter(text -> accepts(language, text))
                                .collect(Collectors.toSet()))
                        .as("%s", grammar.productions())
                        .isEqualTo(derived(grammar));
            }
        });
        assertThat(tried).hasSizeGreaterThan(100);
    }

    private static boolean accepts(CompiledGrammar language, String text) {
        return catchThrowableOfType(SyntaxException.class, () -> language.parse(text, new Brackets())) == null;
    }

    private static Grammar grammar(Random random) {
        Grammar.Builder builder = Grammar.builder();
        for (String rule : RULES) {
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
                builder.rule(
                        rule,
                        random.ints(random.nextInt(4), 0, SYMBOLS.size())
                                .mapToObj(SYMBOLS::get)
                                .collect(Collectors.joining(" ")));
            }
        }
        return builder.build();
    }

    /** The short texts of the start rule, by applying every production until nothing is added. */
    private static Set<String> derived(Grammar grammar) {
        Map<String, Set<String>> texts = new HashMap<>();
        RULES.forEach(rule -> texts.put(rule, new HashSet<>()));
        boolean grew = true;
        while (grew) {
            grew = false;
            for (Production production : grammar.productions()) {
                Set<String> prefixes = Set.of("");
                for (String symbol : production.body()) {
                    Set<String> rests = texts.getOrDefault(symbol, Set.of(symbol));
                    prefixes = prefixes.stream()
                            .flatMap(prefix -> rests.stream().map(prefix::concat))
                            .filter(text -> text.length() <= MAX_LENGTH)
                            .collect(Collectors.toSet());
                }
                grew |= texts.get(production.head()).addAll(prefixes);
            }
        }
        return texts.get("S");
    }
}
