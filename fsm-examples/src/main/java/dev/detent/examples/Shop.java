package dev.detent.examples;

import dev.detent.guice.WorkflowAction;
import dev.detent.guice.WorkflowContext;
import dev.detent.guice.WorkflowGuard;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** The systems behind {@code workflows/order.yaml}. Payment stands for a slow remote call. */
final class Shop {
    private static final Executor GATEWAY = CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS, Runnable::run);

    @WorkflowContext
    Order find(String id) {
        return new Order(true);
    }

    @WorkflowGuard
    boolean inStock(Order order) {
        return order.inStock();
    }

    @WorkflowAction
    CompletionStage<Void> capturePayment(Order order) {
        return CompletableFuture.runAsync(() -> order.setCharged(true), GATEWAY);
    }

    @WorkflowAction
    void refund(Order order) {
        order.setCharged(false);
    }
}
