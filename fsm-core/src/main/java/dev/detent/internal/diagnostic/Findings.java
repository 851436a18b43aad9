package dev.detent.internal.diagnostic;

import dev.detent.Diagnostic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Collects the findings that the readers and the checks report about a definition. */
public final class Findings {
    /**
     * The most findings of one code that are kept. Further findings are only counted, because each kept finding may
     * cost a search for a similar name or for a trace.
     */
    private static final int MAX_KEPT_PER_CODE = 100;

    /**
     * The most findings of one code that are remembered in order to detect duplicates. Beyond this number duplicates
     * are counted too, because remembering every finding could fill the heap.
     */
    private static final int MAX_REMEMBERED = 10_000;

    private final List<Finding> found = new ArrayList<>();
    private final Map<DiagnosticCode, Integer> counts = new EnumMap<>(DiagnosticCode.class);
    private final Map<DiagnosticCode, SourceSpan> firstLeftOut = new EnumMap<>(DiagnosticCode.class);
    private final Set<List<Object>> seen = new HashSet<>();

    private final Set<DiagnosticCode> downgradedCodes = EnumSet.noneOf(DiagnosticCode.class);

    /**
     * Reports the findings with these codes as warnings instead of errors. Must be called before any such finding is
     * added.
     */
    public void downgradeToWarnings(DiagnosticCode... codes) {
        downgradedCodes.addAll(List.of(codes));
    }

    private Diagnostic.Severity severity(DiagnosticCode code) {
        return downgradedCodes.contains(code) ? Diagnostic.Severity.WARNING : code.severity();
    }

    public void add(DiagnosticCode code, SourceSpan place, String message, String help) {
        add(code, place, message, () -> help, () -> Trace.NONE);
    }

    /** Adds a finding whose help and trace are worked out only if the finding is kept. */
    public void add(
            DiagnosticCode code, SourceSpan place, String message, Supplier<String> help, Supplier<Trace> trace) {
        // Duplicates are dropped: a YAML alias causes the same text to be read, and reported, more than once.
        if (counts.getOrDefault(code, 0) < MAX_REMEMBERED && !seen.add(List.of(code, place, message))) {
            return;
        }
        if (counts.merge(code, 1, Integer::sum) <= MAX_KEPT_PER_CODE) {
            found.add(new Finding(code, severity(code), place, message, help.get(), trace.get()));
        } else {
            firstLeftOut.putIfAbsent(code, place);
        }
    }

    public boolean has(DiagnosticCode code) {
        return counts.containsKey(code);
    }

    /** Adds the errors that were found in another definition, on which this one depends. */
    public void addErrorsOf(Findings other) {
        other.found.stream()
                .filter(finding -> finding.severity() == Diagnostic.Severity.ERROR)
                .forEach(this::add);
    }

    /** Returns the findings that have been kept, in the order in which they were added. */
    public List<Finding> kept() {
        return List.copyOf(found);
    }

    public void add(Finding finding) {
        add(finding.kind(), finding.place(), finding.message(), finding::help, finding::run);
    }

    public void replaceRun(Finding finding, Trace run) {
        Collections.replaceAll(
                found,
                finding,
                new Finding(
                        finding.kind(), finding.severity(), finding.place(), finding.message(), finding.help(), run));
    }

    public boolean hasErrors() {
        return counts.keySet().stream().anyMatch(code -> severity(code) == Diagnostic.Severity.ERROR);
    }

    /**
     * Returns whether a finding with this code prevents {@code fsm run} from running the workflow. The command can
     * still run a workflow whose only errors are violated rules or names that are not bound to Java.
     */
    private boolean preventsReplay(DiagnosticCode code) {
        return severity(code) == Diagnostic.Severity.ERROR
                && code != DiagnosticCode.RULE_VIOLATED
                && code != DiagnosticCode.UNBOUND_NAME;
    }

    /**
     * Returns the findings in written order. For each code that had too many findings, one more finding at the end says
     * how many were left out.
     */
    public List<Diagnostic> list() {
        boolean replayable = counts.keySet().stream().noneMatch(this::preventsReplay);
        List<Diagnostic> all = new ArrayList<>(found.stream()
                .map(finding -> replayable ? finding : finding.withoutReplay())
                .sorted(Comparator.comparing(Finding::place, SourceSpan.WRITTEN_ORDER))
                .toList());
        firstLeftOut.forEach((code, place) -> all.add(new Finding(
                code,
                severity(code),
                place,
                (counts.getOrDefault(code, 0) - MAX_KEPT_PER_CODE) + " more of this kind, starting here",
                "deal with the first " + MAX_KEPT_PER_CODE + ", and check again",
                Trace.NONE)));
        return List.copyOf(all);
    }
}
