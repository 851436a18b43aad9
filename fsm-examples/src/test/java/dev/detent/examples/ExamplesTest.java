package dev.detent.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.detent.Workflow;
import dev.detent.dsl.Workflows;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.table.Row;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class ExamplesTest {
    private static final Path WORKFLOWS = Path.of("workflows");

    private static List<String> output(String... arguments) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Examples examples = new Examples(new PrintStream(bytes, true, StandardCharsets.UTF_8));
        assertThat(new CommandLine(examples).execute(arguments)).isZero();
        return bytes.toString(StandardCharsets.UTF_8).lines().toList();
    }

    @Test
    void theTurnstileLetsOnePersonThroughForACoin() {
        assertThat(output("turnstile"))
                .containsExactly(
                        "LOCKED --PUSH--> LOCKED",
                        "  the arm unlocks",
                        "LOCKED --COIN--> UNLOCKED",
                        "UNLOCKED --COIN--> UNLOCKED",
                        "  the arm locks",
                        "UNLOCKED --PUSH--> LOCKED");
    }

    @Test
    void anOrderIsDeliveredAndOneOutOfStockIsRefused() {
        assertThat(output("order"))
                .containsExactly(
                        "CREATED --PAY--> PAID",
                        "PAID --SHIP--> SHIPPED",
                        "'CANCEL' was refused in 'SHIPPED' (not-allowed): 'SHIPPED' does not take 'CANCEL'",
                        "SHIPPED --DELIVER--> DELIVERED",
                        "'PAY' was refused in 'CREATED' (guard): out of stock");
    }

    @Test
    void oneExpenseIsPaidOnTheSecondAttemptAndAnotherExpires() {
        assertThat(output("expense"))
                .containsExactly(
                        "laptop: Draft --submit--> {Manager, Unchecked}",
                        "laptop: approve refused: nobody approves their own expense",
                        "laptop: {Manager, Unchecked} --approve--> {Director, Unchecked}",
                        "laptop: {Director, Unchecked} --checkReceipts--> {Director, Checked}",
                        "laptop: {Director, Checked} --countersign--> Paying",
                        "laptop: attempt 1 of 3 at 'transfer' failed: the bank is not answering",
                        "laptop: Paying --done:transfer--> Paid",
                        "taxi: Draft --submit--> {Manager, Unchecked}",
                        "taxi: {Manager, Unchecked} --after 14d--> Closed");
    }

    @Test
    void aPurchaseIsEscalatedInWorkingDaysAndApprovedAfterARestart() {
        assertThat(output("purchase"))
                .containsExactly(
                        "Draft --submit--> WithApprovers",
                        "requester: nobody approves their own request",
                        "director: director is not an approver",
                        "buyer: WithApprovers --approve--> WithApprovers",
                        "buyer: buyer has approved already",
                        "the service is down over the holidays",
                        "message: reminder {to=[controller]}",
                        "message: escalated {to=director}",
                        "options of the director: [approve: yes, reject: needs-payload, postpone: needs-payload]",
                        "director: Escalated --approve--> Approved",
                        "message: approved {total=5999.95, by=[buyer, director], at=2026-12-31T10:00:00Z}");
    }

    @Test
    void oneOrderIsCompletedAndAnotherIsUndoneLatestFirst() {
        assertThat(output("saga"))
                .containsExactly(
                        "an order for [tea, cups]",
                        "  charge",
                        "  reserve",
                        "  pick tea",
                        "  pack tea",
                        "  pick cups",
                        "  pack cups",
                        "  Completed, with the parcels [box of tea, box of cups]",
                        "an order for [tea, vase]",
                        "  charge",
                        "  reserve",
                        "  pick tea",
                        "  pack tea",
                        "  pick vase",
                        "  pack vase",
                        "  putBack vase",
                        "  release",
                        "  refund R-1",
                        "  Canceled, with the parcels []");
    }

    @Test
    void twoOfThreeReviewersDecide() {
        assertThat(output("approval"))
                .containsExactly(
                        "legal: Open --approve--> Approved",
                        "finance: Open --reject--> Rejected",
                        "security: Open --approve--> Approved",
                        "the contract is Approved; approved by [legal, security]",
                        "legal: Open --reject--> Rejected",
                        "finance: Open --reject--> Rejected",
                        "security: no longer needed",
                        "the contract is Declined; approved by []");
    }

    @Test
    void manyOrdersShowInTheScrape() {
        assertThat(output("orders", "--count", "205"))
                .contains(
                        "fsm_transitions_total{event=\"pay\",from=\"Created\",to=\"Paid\",workflow=\"order\"} 205.0",
                        "fsm_refusals_total{event=\"pay\",state=\"Paid\",why=\"not-allowed\",workflow=\"order\"} 20.0",
                        "fsm_instances{state=\"Delivered\",workflow=\"order\"} 205.0",
                        "fsm_mailbox_size{workflow=\"order\"} 0.0");
    }

    @Test
    void cancelingAPaidOrderRefundsIt() {
        Order order = new Order(true);

        OrderLifecycle.handle(order, Order.Event.PAY);
        assertThat(order.isCharged()).isTrue();
        OrderLifecycle.handle(order, Order.Event.CANCEL);
        assertThat(order.isCharged()).isFalse();
        assertThat(order.status()).isEqualTo(Order.Status.CANCELED);
    }

    @Test
    void theFluentProgramsHaveTheRowsOfTheirYamlTwins() {
        var order = Workflows.load(WORKFLOWS.resolve("order.yaml"))
                .guard("inStock", call -> true)
                .action("capturePayment", call -> {})
                .action("refund", call -> {});
        var turnstile = Workflows.load(WORKFLOWS.resolve("turnstile.yaml"))
                .action("lock", call -> {})
                .action("unlock", call -> {});

        assertThat(rows(OrderLifecycle.WORKFLOW)).isEqualTo(rows(order.compile()));
        assertThat(rows(Turnstile.workflow(System.out))).isEqualTo(rows(turnstile.compile()));
    }

    private static List<Row> rows(Workflow<?, ?, ?> workflow) {
        return ((CompiledWorkflow<?, ?, ?>) workflow).linked().table().rows();
    }
}
