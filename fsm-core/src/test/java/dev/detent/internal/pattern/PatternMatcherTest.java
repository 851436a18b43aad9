package dev.detent.internal.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PatternMatcherTest {
    private static final List<String> EVENTS = List.of("a", "b", "c d", "unnamed");
    private static final List<String> ATOMS = List.of("a", "b", "'c d'", ".", "[a b]", "[^a]", "[^a b 'c d']");
    private static final List<String> REPETITIONS = List.of("*", "+", "?", "{0}", "{2}", "{0,2}", "{1,3}");

    @Test
    void agreesWithTheMinimalDfaAfterEveryEvent() {
        for (int seed = 0; seed < 1000; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            String text = randomPattern(random, 3);
            EventPattern oracle = EventPattern.compile(excerpt(text), Map.of(), EVENTS, Limits.DEFAULT, new Findings())
                    .orElseThrow();
            PatternMatcher matcher = matcher(text);
            int state = 0;
            for (int step = 0; step < 12; step++) {
                String where = "seed " + seed + ", step " + step + ": " + text;
                Map<String, Integer> targets = targets(oracle.dfa(), state);
                assertThat(matcher.isAccepting())
                        .as(where)
                        .isEqualTo(oracle.accepting().get(state));
                assertThat(matcher.expectsUnnamedEvents()).as(where).isEqualTo(targets.containsKey("unnamed"));
                assertThat(matcher.expectedEvents())
                        .as(where)
                        .isEqualTo(matcher.namedEvents().stream()
                                .filter(targets::containsKey)
                                .toList());
                String event = pick(random, EVENTS);
                assertThat(matcher.read(event)).as(where).isEqualTo(targets.containsKey(event));
                state = targets.getOrDefault(event, state);
            }
        }
    }

    @Test
    void tellsTwoMentionsOfAnEventApart() {
        PatternMatcher matcher = matcher("a a? a");
        assertThat(matcher.liveAtoms()).extracting(PatternAtom::start).containsExactly(0);
        matcher.read("a");
        assertThat(matcher.liveAtoms()).extracting(PatternAtom::start).containsExactly(2, 5);
    }

    @Test
    void listsARepeatedAtomOnceAndAnAtomWithNoCopyNever() {
        assertThat(matcher("(a?){3} b{0} c").liveAtoms())
                .extracting(PatternAtom::start)
                .containsExactly(1, 13);
    }

    private static Map<String, Integer> targets(Dfa dfa, int state) {
        Map<String, Integer> targets = new HashMap<>();
        for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
            targets.put(EVENTS.get(dfa.symbol(edge)), dfa.target(edge));
        }
        return targets;
    }

    private static String randomPattern(SplittableRandom random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(6)) {
            case 0 -> pick(random, ATOMS);
            case 1 -> "(" + randomPattern(random, depth - 1) + " | " + randomPattern(random, depth - 1) + ")";
            case 2, 3 -> randomPattern(random, depth - 1) + " " + randomPattern(random, depth - 1);
            default -> "(" + randomPattern(random, depth - 1) + ")" + pick(random, REPETITIONS);
        };
    }

    private static String pick(SplittableRandom random, List<String> options) {
        return options.get(random.nextInt(options.size()));
    }

    private static PatternMatcher matcher(String text) {
        return PatternMatcher.compile(excerpt(text), Limits.DEFAULT, new Findings())
                .orElseThrow();
    }

    private static SourceExcerpt excerpt(String text) {
        SourceText source = new SourceText("pattern", text);
        return new SourceExcerpt(text, offset -> SourceSpan.at(source, offset));
    }
}
