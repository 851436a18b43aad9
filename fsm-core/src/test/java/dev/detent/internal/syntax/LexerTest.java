package dev.detent.internal.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.detent.Limit;
import dev.detent.internal.automata.Seeds;
import dev.detent.internal.diagnostic.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class LexerTest {
    private static List<Token> scan(CompiledGrammar language, String text) {
        List<Token> tokens = new ArrayList<>();
        language.scan(text, tokens::add);
        return tokens;
    }

    private static boolean matches(String pattern, String text) {
        CompiledGrammar language = CompiledGrammar.of(
                Grammar.builder().token("t", pattern).rule("S", "t").build());
        return catchThrowableOfType(SyntaxException.class, () -> language.parse(text, new Brackets())) == null;
    }

    private static String mistake(String pattern) {
        SyntaxException mistake = catchThrowableOfType(
                SyntaxException.class,
                () -> Grammar.builder().define("digit", "[0-9]").token("t", pattern));
        return mistake.offset() + " " + mistake.getMessage();
    }

    @Test
    void takesTheLongestMatch() {
        CompiledGrammar relations = CompiledGrammar.of(
                Grammar.builder().skip(" ").rule("R", "<", "<=", "<>", "=", ">").build());
        assertThat(scan(relations, "<<=<>< =<=>"))
                .extracting(Token::kind)
                .containsExactly("<", "<=", "<>", "<", "=", "<=", ">");
    }

    @Test
    void prefersALiteralAndThenTheEarlierToken() {
        CompiledGrammar words = CompiledGrammar.of(Grammar.builder()
                .token("hex", "[a-f]+")
                .token("id", "[a-z]+")
                .skip(" +")
                .rule("S", "id", "hex", "if", "add")
                .build());
        assertThat(scan(words, "if  iffy add fed"))
                .containsExactly(
                        new Token("if", "if", 0),
                        new Token("id", "iffy", 4),
                        new Token("add", "add", 9),
                        new Token("hex", "fed", 13));
    }

    @Test
    void retractsToTheLastMatch() {
        CompiledGrammar ranges = CompiledGrammar.of(Grammar.builder()
                .token("num", "\\d+(\\.\\d+)?")
                .rule("S", "num .. num")
                .build());
        assertThat(scan(ranges, "1..2.5")).extracting(Token::text).containsExactly("1", "..", "2.5");
    }

    @Test
    void retractsEachStretchOnlyOnceForEachState() {
        int length = 50_000;
        Grammar grammar =
                Grammar.builder().token("far", "(aa)*b").rule("S", "a", "far").build();
        CompiledGrammar language = CompiledGrammar.analyze(grammar, Limits.DEFAULT.with(Limit.WORK, 3 * length));
        assertThat(scan(language, "a".repeat(length))).hasSize(length);
    }

    @Test
    void longRetractionsChangeNoToken() {
        List<String> patterns = List.of("(aa)*b", "a(aaa)*c", "[abc]");
        CompiledGrammar language = CompiledGrammar.of(Grammar.builder()
                .token("0", patterns.get(0))
                .token("1", patterns.get(1))
                .token("2", patterns.get(2))
                .rule("S", "0")
                .build());
        List<Pattern> oracles = patterns.stream().map(Pattern::compile).toList();
        Seeds.forEach(40, random -> {
            StringBuilder text = new StringBuilder();
            random.ints(4, 0, 120)
                    .forEach(run -> text.append("a".repeat(run)).append(random.nextBoolean() ? 'b' : 'c'));
            List<Token> expected = new ArrayList<>();
            for (int at = 0; at < text.length(); ) {
                Token best = new Token("", "", at);
                for (int kind = 0; kind < oracles.size(); kind++) {
                    var match = oracles.get(kind).matcher(text).region(at, text.length());
                    if (match.lookingAt()
                            && match.group().length() > best.text().length()) {
                        best = new Token(Integer.toString(kind), match.group(), at);
                    }
                }
                expected.add(best);
                at += best.text().length();
            }
            assertThat(scan(language, text.toString())).isEqualTo(expected);
        });
    }

    @Test
    void patternsMeanWhatTheyDoInJava() {
        List<String> patterns = List.of(
                "\"([^\"\\\\]|\\\\.)*\"",
                ".",
                "[a-c-]{2,3}",
                "a{2,}|b{2}",
                "\\w\\s\\D",
                "[^\\d\\n]+",
                "\\u00e9\\t?",
                "[\\uD83D\\uDE00-\\uD83D\\uDE4F]",
                "[α-ω😀]+",
                "\\(\\.\\)",
                "a(|b)c?");
        List<String> texts = List.of(
                "\"a\\\"😀\"",
                "\"a\"b\"",
                "\n",
                "😀",
                "😎",
                "a",
                "aa",
                "aaaa",
                "a-c",
                "bb",
                "_ x",
                "é",
                "é\t",
                "βγ😀",
                "(.)",
                "abc",
                "7");
        for (String pattern : patterns) {
            assertThat(texts.stream().filter(text -> matches(pattern, text)).toList())
                    .as(pattern)
                    .isNotEmpty()
                    .isEqualTo(
                            texts.stream().filter(text -> text.matches(pattern)).toList());
        }
        assertThat(matches("\\u{10FFFF}", Character.toString(Character.MAX_CODE_POINT)))
                .isTrue();
    }

    @Test
    void theLexerIsMinimal() {
        Grammar grammar =
                Grammar.builder().token("t", "(a|b)*abb").rule("S", "t").build();
        assertThat(CompiledGrammar.of(grammar).lexerStates()).isEqualTo(4);
    }

    @Test
    void placesMistakesInAPattern() {
        assertThat(mistake("a(b")).startsWith("1 this '(' is never closed");
        assertThat(mistake("ab)")).startsWith("2 this ')' closes nothing");
        assertThat(mistake("a[b")).startsWith("1 this '[' is never closed");
        assertThat(mistake("a{2")).startsWith("1 this '{' is never closed");
        assertThat(mistake("a|*")).startsWith("2 '*' has nothing to repeat");
        assertThat(mistake("[z-a]")).isEqualTo("1 the range 'z-a' runs backwards");
        assertThat(mistake("a{3,2}")).startsWith("1 the count '{3,2}'");
        assertThat(mistake("a{}")).startsWith("1 expected a count");
        assertThat(mistake("{digti}")).endsWith("did you mean 'digit'?");
        assertThat(mistake("a\\q")).startsWith("1 '\\q' is not an escape");
        assertThat(mistake("a\\")).startsWith("1 nothing follows");
        assertThat(mistake("\\u12")).startsWith("0 expected four hex digits");
        assertThat(mistake("^a")).startsWith("0 a token has no anchors");
        assertThat(mistake("a*")).startsWith("0 the pattern matches the empty text");
    }

    @Test
    void refusesPatternsPastTheLimits() {
        assertThatThrownBy(() -> matches("a{99999999999999999999}", "")).isInstanceOf(TooLargeException.class);
        assertThatThrownBy(() -> matches("(".repeat(101) + "a" + ")".repeat(101), ""))
                .hasMessage("the grammar nests brackets more than 100 deep");
        assertThatThrownBy(() -> matches("[ab]*a[ab]{40}", "")).hasMessageStartingWith("the lexer needs more than");
    }
}
