/** Binds workflows, their guards and actions, and runtimes in Guice. */
@SuppressWarnings({"requires-automatic", "requires-transitive-automatic"}) // Guice has no module descriptor.
module dev.detent.guice {
    requires transitive com.google.guice;
    requires transitive dev.detent.async;
    requires transitive dev.detent.dsl;
    requires transitive jakarta.inject;
    requires com.google.common;
    requires org.slf4j;

    exports dev.detent.guice;
}
