/** The {@code CompletableFuture} runtime. */
module dev.detent.async {
    requires transitive dev.detent.core;
    requires org.slf4j;

    exports dev.detent.async;
}
