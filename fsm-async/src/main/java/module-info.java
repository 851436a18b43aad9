/** The {@code CompletableFuture} runtime. */
module dev.detent.async {
    requires transitive dev.detent.core;

    exports dev.detent.async;
}
