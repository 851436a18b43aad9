package dev.detent.bench.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.detent.Limit;
import org.junit.jupiter.api.Test;

class ApprovalChainTest {
    private final ApprovalChain chain = new ApprovalChain(100);

    @Test
    void theLoadedWorkflowPassesTheCheck() {
        assertThatCode(() -> chain.check(ApprovalChain.load(chain.yaml()))).doesNotThrowAnyException();
    }

    @Test
    void oneThatLostAGuardDoesNot() {
        var unguarded = ApprovalChain.load(chain.yaml().replace("if: amount > 1, ", ""));

        assertThatIllegalStateException().isThrownBy(() -> chain.check(unguarded));
    }

    @Test
    void theLargestFitsTheDefaultLimit() {
        assertThat(LoadGroup.LARGE.yaml().length()).isLessThan(Limit.FILE_SIZE.defaultValue());
    }
}
