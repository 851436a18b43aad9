package dev.detent.internal.console.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * A secret that other sites cannot learn. It gives the CSRF token of the forms, and it encrypts the sensitive values
 * that a user has typed, so that they can be in an address or a hidden field without being in a log or on the screen.
 */
public final class BrowserKey {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int SECRET_BYTES = 24;
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final String secret;

    public BrowserKey(String secret) {
        this.secret = secret;
    }

    public static String newSecret() {
        return encode(random(SECRET_BYTES));
    }

    public static boolean isSecret(String text) {
        return text.matches("[\\w-]{32}");
    }

    /** Compares two secrets in a time that does not depend on where they differ. */
    static boolean areEqual(String secret, String given) {
        return MessageDigest.isEqual(secret.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    String csrfToken() {
        return encode(derive("csrf"));
    }

    String encrypt(String text) {
        byte[] nonce = random(NONCE_BYTES);
        try {
            return encode(nonce) + "."
                    + encode(cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException("every JDK has AES-GCM", missing);
        }
    }

    /** Returns the text, or empty if it was not encrypted with this key. */
    Optional<String> decrypt(String encrypted) {
        List<String> parts = List.of(encrypted.split("\\.", 2));
        try {
            byte[] nonce = Base64.getUrlDecoder().decode(parts.get(0));
            byte[] text = Base64.getUrlDecoder().decode(parts.get(parts.size() - 1));
            return text.length * Byte.SIZE < TAG_BITS
                    ? Optional.empty()
                    : Optional.of(new String(cipher(Cipher.DECRYPT_MODE, nonce).doFinal(text), UTF_8));
        } catch (GeneralSecurityException | IllegalArgumentException foreign) {
            return Optional.empty();
        }
    }

    private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, new SecretKeySpec(derive("encryption"), "AES"), new GCMParameterSpec(TAG_BITS, nonce));
        return cipher;
    }

    private byte[] derive(String purpose) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return mac.doFinal(purpose.getBytes(UTF_8));
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException("every JDK has HmacSHA256", missing);
        }
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
