package dev.detent.internal.cli;

import static dev.detent.internal.cli.Invocation.fsm;
import static dev.detent.internal.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrammarCommandTest {
    private static final Path ARITHMETIC = Path.of("../fsm-examples/grammars/arithmetic.grammar.yaml");
    private static final String NOT_LALR = "rules: {S: [a A d, b B d, a B e, b A e], A: c, B: c}";

    @TempDir
    Path folder;

    /** Each diagnostic's headline, and then its line and column. */
    private List<String> mistakes(String yaml) throws IOException {
        Invocation call = fsm("grammar", write(folder, yaml));
        assertThat(call.status()).isEqualTo(1);
        return call.err()
                .lines()
                .filter(line -> line.startsWith("error") || line.contains("--> "))
                .map(line -> line.replaceFirst(".*w\\.yaml:", ""))
                .toList();
    }

    @Test
    void printsSizesTokensAndTheTree() {
        assertThat(fsm("grammar", ARITHMETIC, "--parse", "12 + 3.5"))
                .isEqualTo(new Invocation(0, ARITHMETIC + """

                  lexer        9 states
                  LR(1)        22 states
                  LALR(1)      12 states, no conflicts

                Tokens
                  num '12'
                  '+'
                  num '3.5'

                Tree
                  E
                    E
                      T
                        F
                          num '12'
                    '+'
                    T
                      F
                        num '3.5'
                """, ""));
    }

    @Test
    void printsJson() throws IOException {
        assertThat(fsm("grammar", "--json", ARITHMETIC).lines())
                .containsExactly("{\"lr1\":22,\"lalr\":12,\"conflicts\":[]}");
        Path file = write(folder, "rules: {S: ['A \" A'], A: ['', a]}");
        assertThat(fsm("grammar", "--json", file, "--parse", "\"a").out()).endsWith("""
                "tokens":[{"kind":"\\"","text":"\\""},{"kind":"a","text":"a"}],"accepted":true,\
                "tree":{"rule":"S","children":[{"rule":"A","children":[]},{"kind":"\\"","text":"\\""},\
                {"rule":"A","children":[{"kind":"a","text":"a"}]}]}}
                """);
    }

    @Test
    void aRejectedTextIsAFinding() {
        Invocation call = fsm("grammar", "--json", ARITHMETIC, "--parse", "1 +\n x");
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.out()).endsWith("""
                {"kind":"+","text":"+"}],"accepted":false,\
                "error":{"code":"syntax","message":"expected '(' or num, but found 'x'","line":2,"column":2}}
                """);
        assertThat(fsm("grammar", ARITHMETIC, "--parse", "(1").out())
                .contains("error[syntax]: expected ')', '*' or '+', but found the end", "--parse:1:3");
    }

    @Test
    void aConflictIsAFinding() throws IOException {
        Path file = write(folder, NOT_LALR);
        Invocation call = fsm("grammar", file, "--parse", "acd");
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.out()).contains("14 states", "13 states, 2 conflicts", "is not parsed", """
                reduce/reduce conflict on 'e', brought in by the merge to LALR(1)
                  reduce by A: c
                  reduce by B: c
                """);
        assertThat(fsm("grammar", "--json", file, "--parse", "acd").out())
                .contains(
                        "\"on\":\"d\",\"shift\":[],\"reduce\":[\"A: c\",\"B: c\"],\"fromMerge\":true",
                        "\"accepted\":null");
    }

    @Test
    void printsADeepTreeInLinearSpace() {
        String sum = "1" + "+1".repeat(5_000);
        assertThat(fsm("grammar", ARITHMETIC, "--parse", sum).lines()).contains(" ".repeat(82) + "[5003] num '1'");
        assertThat(fsm("grammar", "--json", ARITHMETIC, "--parse", sum).out())
                .contains("{\"rule\":\"E\",\"children\":[".repeat(5_001));
        assertThat(fsm("grammar", ARITHMETIC, "--parse", sum, "--limit", "transitions=1000")
                        .out())
                .contains("error[too-large]: the tree has more than 1,000 nodes");
    }

    @Test
    void reportsEachMistakeInTheFileOnce() throws IOException {
        assertThat(mistakes("""
                define:
                  digit: '[9-0]'
                tokens:
                  num: '{digit}+'
                  id: [a-z]
                skp: ' '
                rules:
                  num: x
                  E:
                """))
                .containsExactly(
                        "error[syntax]: the range '9-0' runs backwards", "2:12",
                        "error[type-mismatch]: the token 'id' must be a pattern, but is a list", "5:7",
                        "error[unknown-key]: a grammar has no key 'skp'", "6:1",
                        "error[duplicate-key]: 'num' is both a token and a rule", "8:3",
                        "error[type-mismatch]: the rule 'E' has no alternative", "9:3");
    }

    @Test
    void needsRulesThatEnd() throws IOException {
        assertThat(mistakes("skip: ' '")).containsExactly("error[syntax]: the grammar has no rules", "1:1");
        assertThat(mistakes("rules: {S: a S}")).containsExactly("error[syntax]: no text matches the rule 'S'", "1:9");
        assertThat(fsm("grammar", write(folder, "")).err()).contains("a grammar needs at least 'rules'");
    }

    @Test
    void refusesAHugeToken() throws IOException {
        assertThat(mistakes("tokens: {t: '(a{1000}){1000}'}\nrules: {S: t}"))
                .containsExactly("error[too-large]: the grammar needs more than 200,000 states", "1:13");
    }

    @Test
    void aMissingFileIsAWrongCall() {
        assertThat(fsm("grammar", folder.resolve("none.yaml")).status()).isEqualTo(2);
    }
}
