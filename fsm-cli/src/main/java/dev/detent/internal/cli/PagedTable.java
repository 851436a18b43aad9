package dev.detent.internal.cli;

import java.util.List;

/**
 * Lays out a table a page at a time. The headings are repeated above a page whose columns differ from the last page's.
 */
final class PagedTable {
    private final List<String> headings;
    private String lastHeadingLine = "";

    PagedTable(List<String> headings) {
        this.headings = headings;
    }

    /** Returns the lines to print for the next page. */
    List<String> linesOf(List<List<String>> rows) {
        List<String> lines = ColumnLayout.table(headings, rows).toList();
        boolean hasSameColumns = lines.get(0).stripTrailing().equals(lastHeadingLine);
        lastHeadingLine = lines.get(0).stripTrailing();
        return hasSameColumns ? lines.subList(1, lines.size()) : lines;
    }
}
