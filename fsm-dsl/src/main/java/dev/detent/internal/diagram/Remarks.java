package dev.detent.internal.diagram;

import dev.detent.internal.diagnostic.SourceSpan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;

/** Collects what an import could not carry over as it was written. */
public final class Remarks {
    private record Remark(int line, String message) {}

    private final Set<Remark> remarks = new LinkedHashSet<>();
    private final NavigableSet<Integer> stylingLines = new TreeSet<>();

    void add(SourceSpan place, String message) {
        remarks.add(new Remark(place.line(), message));
    }

    /** Records a line that has styling or layout. All such lines share one remark. */
    void addStyling(SourceSpan place) {
        stylingLines.add(place.line());
    }

    /** Returns the remarks in the order of their lines, each made from its line and its message. */
    public <T> List<T> list(BiFunction<Integer, String, T> maker) {
        List<Remark> all = new ArrayList<>(remarks);
        if (!stylingLines.isEmpty()) {
            String lines = stylingLines.size() == 1 ? "" : " (lines " + stylingRanges() + ")";
            all.add(new Remark(stylingLines.first(), "styling and layout are left out" + lines));
        }
        all.sort(Comparator.comparingInt(Remark::line));
        return all.stream()
                .map(remark -> maker.apply(remark.line(), remark.message()))
                .toList();
    }

    private String stylingRanges() {
        StringBuilder ranges = new StringBuilder();
        for (int line : stylingLines) {
            if (!stylingLines.contains(line - 1)) {
                ranges.append(ranges.isEmpty() ? "" : ", ").append(line);
            } else if (!stylingLines.contains(line + 1)) {
                ranges.append('-').append(line);
            }
        }
        return ranges.toString();
    }
}
