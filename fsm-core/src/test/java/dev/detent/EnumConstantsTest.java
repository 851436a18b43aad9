package dev.detent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.internal.expr.EnumSpelling;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EnumConstantsTest {
    enum Grade {
        A,
        AB,
        A_B,
        BA,
        A15,
        A1_5,
        _1,
        __
    }

    @Test
    void aTextFindsAConstantByTheRuleThatFieldsUse() {
        List<String> names = Stream.of(Grade.values()).map(Grade::name).toList();
        String alphabet = "aAbB15_ -.+é";
        Random random = new Random(1);
        Set<String> found = new HashSet<>();
        for (int round = 0; round < 100_000; round++) {
            StringBuilder built = new StringBuilder();
            random.ints(random.nextInt(6), 0, alphabet.length()).forEach(at -> built.append(alphabet.charAt(at)));
            String text = built.toString();

            Optional<String> constant = EnumConstants.find(Grade.class, text).map(Enum::name);

            assertThat(constant).as(text).isEqualTo(EnumSpelling.find(text, names));
            constant.ifPresent(found::add);
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(names);
    }
}
