package dev.detent.bench.startup;

/** Does nothing. */
final class EmptyProgram {
    private EmptyProgram() {}

    public static void main(String[] args) {}
}
