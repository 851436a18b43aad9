/** The engine, the compiler and the sync runtime. */
@SuppressWarnings("module") // The sibling modules named below are built after this one.
module dev.detent.core {
    requires transitive org.jspecify;
    requires com.fasterxml.jackson.core;
    requires org.slf4j;

    exports dev.detent;
    exports dev.detent.internal.assembly to
            dev.detent.dsl;
    exports dev.detent.internal.compile to
            dev.detent.dsl;
    exports dev.detent.internal.diagnostic to
            dev.detent.dsl;
    exports dev.detent.internal.model to
            dev.detent.dsl;
    exports dev.detent.internal.step to
            dev.detent.dsl;
    exports dev.detent.internal.table to
            dev.detent.dsl;
}
