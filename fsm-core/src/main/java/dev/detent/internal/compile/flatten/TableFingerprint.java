package dev.detent.internal.compile.flatten;

import dev.detent.internal.expr.StringLiterals;
import dev.detent.internal.table.Row;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;

/**
 * Computes a digest that identifies a pattern's automaton. The generated state names mean nothing in another automaton,
 * so a snapshot carries this digest.
 */
final class TableFingerprint {
    private TableFingerprint() {}

    static String of(List<Row> rows, List<String> events) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (Row row : rows) {
                StringBuilder text = new StringBuilder(row.accepting() ? "\n+" : "\n-");
                row.edges().stream()
                        .sorted(Comparator.comparing(edge -> events.get(edge.trigger())))
                        .forEach(edge -> text.append(StringLiterals.write(events.get(edge.trigger())))
                                .append(edge.target()));
                digest.update(text.toString().getBytes(StandardCharsets.UTF_8));
            }
            return HexFormat.of().formatHex(digest.digest(), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
