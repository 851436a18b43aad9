package dev.detent.internal.draw;

/** What can be known of a character without a font. */
final class Glyphs {
    private static final int ZERO_WIDTH_JOINER = 0x200D;
    private static final int REPLACEMENT = 0xFFFD;
    private static final int CONTROL_PICTURES = 0x2400;

    private Glyphs() {}

    /** The text with a visible stand-in for whatever XML forbids, a terminal obeys, or would end or reverse a line. */
    static String visible(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints()
                .forEach(c -> shown.appendCodePoint(c < ' ' ? CONTROL_PICTURES + c : isUnfit(c) ? REPLACEMENT : c));
        return shown.toString();
    }

    private static boolean isUnfit(int c) {
        return Character.isISOControl(c)
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
                || (c >= 0x2028 && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069)
                || c == 0xFFFE
                || c == 0xFFFF;
    }

    /** Whether a line that ended between the two would cut one sign in half. */
    static boolean cling(int before, int after) {
        int type = Character.getType(after);
        return before == ZERO_WIDTH_JOINER
                || after == ZERO_WIDTH_JOINER
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    /**
     * In ems, erring on the wide side. The viewer picks the font, so the classes follow the widest of the common ones,
     * DejaVu Sans. They go by ranges of code points, since what the JDK knows of Unicode changes with its version.
     */
    static double width(int c) {
        if (c < 0x80) {
            return asciiWidth(c);
        }
        if (c >= 0x300 && c < 0x370) {
            return 0;
        }
        if (c < 0x900) {
            // Latin, Greek, Cyrillic, Hebrew and Arabic.
            return Character.isUpperCase(c) ? 1.1 : 0.95;
        }
        if ((c >= 0x2E80 && c < 0xA4D0) || (c >= 0xAC00 && c < 0xD7B0) || (c >= 0xFF00 && c < 0xFFF0)) {
            // The square letters of China, Japan and Korea.
            return 1.05;
        }
        if (c == 0xFDFD) {
            // A whole phrase in one character.
            return 11;
        }
        boolean cuneiform = c >= 0x12000 && c < 0x12550;
        return cuneiform || c == 0x2E3A || c == 0x2E3B ? 4 : 1.45;
    }

    private static double asciiWidth(int c) {
        if (" ijlIJ.,:;'|/\\".indexOf(c) >= 0) {
            return c == 'J' ? 0.56 : 0.34;
        }
        if ("ftr()[]-!\"".indexOf(c) >= 0) {
            return 0.43;
        }
        if ("mwMW@%".indexOf(c) >= 0) {
            return 1;
        }
        return (c >= 'A' && c <= 'Z') || "<>=+&#^~".indexOf(c) >= 0 ? 0.82 : 0.64;
    }
}
