package dev.detent.internal.draw;

/** Estimates the widths of characters, and replaces unprintable characters, without loading a font. */
final class Glyphs {
    private static final int ZERO_WIDTH_JOINER = 0x200D;
    private static final int REPLACEMENT = 0xFFFD;
    private static final int CONTROL_PICTURES = 0x2400;

    private Glyphs() {}

    /**
     * Returns the text with a visible substitute for each character that XML forbids, that controls a terminal, or that
     * would end a line or reverse its direction.
     */
    static String visible(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        text.codePoints()
                .forEach(c ->
                        shown.appendCodePoint(c < ' ' ? CONTROL_PICTURES + c : isUnprintable(c) ? REPLACEMENT : c));
        return shown.toString();
    }

    private static boolean isUnprintable(int c) {
        return Character.isISOControl(c)
                || (c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE)
                || (c >= 0x2028 && c <= 0x202E)
                || (c >= 0x2066 && c <= 0x2069)
                || c == 0xFFFE
                || c == 0xFFFF;
    }

    /** Returns whether two code points belong to one visible character, which a line break must not split. */
    static boolean areInseparable(int before, int after) {
        int type = Character.getType(after);
        return before == ZERO_WIDTH_JOINER
                || after == ZERO_WIDTH_JOINER
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    /**
     * Returns the estimated width of a code point in ems, erring on the wide side. The viewer picks the font, so the
     * estimates follow DejaVu Sans, the widest of the common fonts. Characters are classified by ranges of code points,
     * because the JDK's Unicode data changes with its version.
     */
    static double width(int c) {
        if (c < 0x80) {
            return asciiWidth(c);
        }
        if (c >= 0x300 && c < 0x370) {
            return 0;
        }
        if (c < 0x900) {
            // This range includes Latin, Greek, Cyrillic, Hebrew and Arabic.
            return Character.isUpperCase(c) ? 1.1 : 0.95;
        }
        if ((c >= 0x2E80 && c < 0xA4D0) || (c >= 0xAC00 && c < 0xD7B0) || (c >= 0xFF00 && c < 0xFFF0)) {
            // Chinese, Japanese and Korean characters are square.
            return 1.05;
        }
        if (c == 0xFDFD) {
            // This Arabic ligature is a whole phrase in one character.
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
