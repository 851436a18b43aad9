package dev.detent.internal.diagnostic;

import dev.detent.Diagnostic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Collects what the readers and the checks find. */
public final class Findings {
    /** Findings of one code past this many are only counted: each costs a search for a near name, or a trace. */
    private static final int MAX_OF_A_KIND = 100;

    /** Past this many they are not even told from their repeats, as remembering them all could fill the heap. */
    private static final int MAX_REMEMBERED = 10_000;

    private final List<Finding> found = new ArrayList<>();
    private final Map<DiagnosticCode, Integer> counts = new EnumMap<>(DiagnosticCode.class);
    private final Map<DiagnosticCode, SourceSpan> firstLeftOut = new EnumMap<>(DiagnosticCode.class);
    private final Set<List<Object>> seen = new HashSet<>();

    private final Set<DiagnosticCode> lenient = EnumSet.noneOf(DiagnosticCode.class);

    /** Makes warnings of these errors. Call before any is added. */
    public void onlyWarnOf(DiagnosticCode... codes) {
        lenient.addAll(List.of(codes));
    }

    private Diagnostic.Severity severity(DiagnosticCode code) {
        return lenient.contains(code) ? Diagnostic.Severity.WARNING : code.severity();
    }

    public void add(DiagnosticCode code, SourceSpan place, String message, String help) {
        add(code, place, message, () -> help, () -> Trace.NONE);
    }

    /** Adds a finding whose help and trace are worked out only if it is kept. */
    public void add(
            DiagnosticCode code, SourceSpan place, String message, Supplier<String> help, Supplier<Trace> trace) {
        // A YAML alias makes the same text be read, and found wrong, more than once.
        if (counts.getOrDefault(code, 0) < MAX_REMEMBERED && !seen.add(List.of(code, place, message))) {
            return;
        }
        if (counts.merge(code, 1, Integer::sum) <= MAX_OF_A_KIND) {
            found.add(new Finding(code, severity(code), place, message, help.get(), trace.get()));
        } else {
            firstLeftOut.putIfAbsent(code, place);
        }
    }

    public boolean has(DiagnosticCode code) {
        return counts.containsKey(code);
    }

    public boolean hasErrors() {
        return counts.keySet().stream().anyMatch(code -> severity(code) == Diagnostic.Severity.ERROR);
    }

    /** The command can run a workflow whose only errors are broken rules or Java that is not bound. */
    private boolean stopsTheCommand(DiagnosticCode code) {
        return severity(code) == Diagnostic.Severity.ERROR
                && code != DiagnosticCode.RULE_VIOLATED
                && code != DiagnosticCode.UNBOUND_NAME;
    }

    /** The findings in written order, followed by a count of those left out. */
    public List<Diagnostic> list() {
        boolean runs = counts.keySet().stream().noneMatch(this::stopsTheCommand);
        List<Diagnostic> all = new ArrayList<>(found.stream()
                .map(finding -> runs ? finding : finding.withoutReplay())
                .sorted(Comparator.comparing(Finding::place, SourceSpan.WRITTEN_ORDER))
                .toList());
        firstLeftOut.forEach((code, place) -> all.add(new Finding(
                code,
                severity(code),
                place,
                (counts.getOrDefault(code, 0) - MAX_OF_A_KIND) + " more of this kind, starting here",
                "deal with the first " + MAX_OF_A_KIND + ", and check again",
                Trace.NONE)));
        return List.copyOf(all);
    }
}
