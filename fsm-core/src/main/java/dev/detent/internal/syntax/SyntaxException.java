package dev.detent.internal.syntax;

/**
 * Thrown when a text does not follow its grammar. The offset and the length of the mistake are counted in chars. For a
 * mistake at the end of the text, the length is 0.
 */
public final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int offset;
    private final int length;

    public SyntaxException(String message, int offset, int length) {
        super(message);
        this.offset = offset;
        this.length = length;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
