package dev.detent.internal.automata;

/** Fills an {@link EdgeTable} row by row, for algorithms that produce their edges in order and so need no sort. */
final class RowWriter {
    private final IntList first = new IntList();
    private final IntList symbols = new IntList();
    private final IntList targets = new IntList();

    RowWriter() {
        first.add(0);
    }

    void edge(int symbol, int target) {
        symbols.add(symbol);
        targets.add(target);
    }

    void endRow() {
        first.add(targets.size());
    }

    EdgeTable toTable() {
        return new EdgeTable(first.toArray(), symbols.toArray(), targets.toArray());
    }
}
