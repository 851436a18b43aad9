package dev.detent.internal.cli;

import static dev.detent.internal.diagnostic.MessageText.count;

import dev.detent.internal.automata.Dfa;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.SourceExcerpt;
import dev.detent.internal.diagnostic.SourceSpan;
import dev.detent.internal.diagnostic.SourceText;
import dev.detent.internal.pattern.EventPattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Runs {@code explain --pattern}, which prints the size of the automaton at each stage, and the minimal table. */
final class PatternReport {
    private PatternReport() {}

    static int explain(String text, CommonOptions options, Terminal terminal) {
        SourceText source = new SourceText("--pattern", text);
        Findings findings = new Findings();
        SourceExcerpt written = new SourceExcerpt(text, offset -> SourceSpan.at(source, offset));
        EventPattern pattern = EventPattern.compile(written, Map.of(), null, options.limits(), findings)
                .orElse(null);
        if (pattern == null) {
            terminal.report(findings.list());
            return Fsm.FINDING;
        }
        OptionalInt followpos = pattern.followposStates();
        if (options.json) {
            terminal.printJson(new JsonObject()
                    .with("thompson", pattern.thompsonStates())
                    .with("subset", pattern.subsetStates())
                    .with("followpos", followpos.isPresent() ? followpos.getAsInt() : null)
                    .with("minimal", pattern.dfa().states()));
        } else {
            terminal.printLine(text);
            stages(pattern, followpos).forEach(terminal::printLine);
            terminal.printLine("");
            table(pattern).forEach(terminal::printLine);
        }
        return Fsm.OK;
    }

    private static List<String> stages(EventPattern pattern, OptionalInt followpos) {
        return List.of(
                CompilationReport.stage(
                        "read",
                        count(pattern.events().size(), "event") + ", in " + count(pattern.eventClasses(), "group")
                                + " that the pattern tells apart"),
                CompilationReport.stage("thompson", count(pattern.thompsonStates(), "state") + " in the NFA"),
                CompilationReport.stage(
                        "subset", count(pattern.subsetStates(), "state") + " in the DFA made from that NFA"),
                CompilationReport.stage(
                        "followpos",
                        followpos.isPresent()
                                ? count(followpos.getAsInt(), "state") + " in the DFA made straight from the pattern"
                                : "left out, as it would exceed a limit"),
                CompilationReport.stage(
                        "minimal",
                        count(pattern.dfa().states(), "state") + ", "
                                + count(pattern.dfa().edges(), "edge")));
    }

    private static Stream<String> table(EventPattern pattern) {
        Dfa dfa = pattern.dfa();
        BitSet accepting = pattern.accepting();
        List<List<String>> rows = new ArrayList<>();
        for (int state = 0; state < dfa.states(); state++) {
            String heading = state + (state == 0 ? " (initial)" : "") + (accepting.get(state) ? " (accepting)" : "");
            if (dfa.firstEdge(state) == dfa.endEdge(state)) {
                rows.add(List.of(heading, "", ""));
            }
            for (int edge = dfa.firstEdge(state); edge < dfa.endEdge(state); edge++) {
                rows.add(List.of(heading, pattern.events().get(dfa.symbol(edge)), Integer.toString(dfa.target(edge))));
                heading = "";
            }
        }
        return ColumnLayout.table(List.of("State", "On", "To"), rows);
    }
}
