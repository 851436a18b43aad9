package dev.detent.bench.soak.books;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.bench.soak.books.Services.Reply;
import org.junit.jupiter.api.Test;

class ServicesTest {
    private boolean declines;
    private Loss loss = Loss.NOTHING;
    private final Services services = new Services(() -> declines, () -> loss);

    @Test
    void aChargeWhoseReplyIsLostHasTakenEffectAndIsNotRepeated() {
        loss = Loss.REPLY;
        assertThat(services.call("order", "charge", "k")).isEqualTo(Reply.LOST);
        loss = Loss.NOTHING;
        declines = true;
        assertThat(services.call("order", "charge", "k")).isEqualTo(Reply.OK);
        assertThat(services.effects()).containsExactly(new Effect("order", "charge", "k", true, false));
    }

    @Test
    void aRefundWhoseRequestIsLostLeavesTheChargeStanding() {
        services.call("order", "charge", "k");
        loss = Loss.REQUEST;
        assertThat(services.call("order", "refund", "k")).isEqualTo(Reply.LOST);
        assertThat(services.effects()).containsExactly(new Effect("order", "charge", "k", true, false));
    }

    @Test
    void aDeclinedKeyStaysDeclined() {
        declines = true;
        services.call("order", "charge", "k");
        declines = false;
        assertThat(services.call("order", "charge", "k")).isEqualTo(Reply.DECLINED);
        assertThat(services.call("order", "charge", "other")).isEqualTo(Reply.OK);
    }

    @Test
    void aRefundTakesBackOnlyItsOwnKeyAndOutlastsALateCharge() {
        services.call("order", "charge", "k");
        assertThat(services.call("order", "refund", "other")).isEqualTo(Reply.OK);
        services.call("order", "charge", "other");
        assertThat(services.effects())
                .containsExactly(
                        new Effect("order", "charge", "k", true, false),
                        new Effect("order", "charge", "other", false, true));
    }
}
