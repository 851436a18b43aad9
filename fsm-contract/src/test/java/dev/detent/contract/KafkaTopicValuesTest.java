package dev.detent.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.dsl.Workflows;
import dev.detent.kafka.Input;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The table of values, with every input written to a topic and read back. */
class KafkaTopicValuesTest implements ValueContract {
    @AutoClose
    private final KafkaDriver driver = new KafkaDriver(KafkaDriver.Payloads.ALL_AS_JSON);

    @Override
    public Driver driver() {
        return driver;
    }

    @Override
    public boolean canSend(Object payload) {
        try {
            Input.serde().serializer().serialize("inputs", Input.event("give", payload));
            return true;
        } catch (SerializationException refused) {
            return false;
        }
    }

    @Test
    void aProducerRefusesOnlyWhatJsonCannotCarry() {
        assertThat(ValueCases.all())
                .filteredOn(row -> row.fits() && !canSend(row.given()))
                .map(row -> ((Map<?, ?>) row.given()).values())
                .satisfiesExactly(undeclaredPeriod ->
                        assertThat(undeclaredPeriod.contains(Period.ZERO)).isTrue());
        assertThat(ValueCases.all()).filteredOn(row -> !canSend(row.given())).hasSize(8);
    }

    @Test
    void anActionGetsAMapWhoseKeysAreNotStrings() {
        List<Object> seen = new ArrayList<>();
        var workflow = Workflows.parse("states: A\ntransitions: {from: A, on: stock, do: look}", Journal.class)
                .action("look", call -> seen.add(call.payload(Map.class)))
                .compile();

        driver.start(workflow, new Journal()).send("stock", Map.of(ValueCases.Tier.GOLD, "x", 7, "y"));

        assertThat(seen).containsExactly(Map.of("GOLD", "x", "7", "y"));
        assertThat(canSend(Map.of(7, "x", "7", "y"))).isFalse();
    }
}
