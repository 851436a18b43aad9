/** The automata, the compiler and the sync runtime. */
// The sibling modules named below are built after this one, and Micrometer has no module descriptor.
@SuppressWarnings({"module", "requires-automatic", "requires-transitive-automatic"})
module dev.detent.core {
    requires transitive micrometer.core;
    requires transitive org.jspecify;
    requires com.fasterxml.jackson.core;
    requires org.objectweb.asm;
    requires org.slf4j;
    requires static com.fasterxml.jackson.annotation;

    exports dev.detent;
    exports dev.detent.metrics;
    exports dev.detent.model;
    exports dev.detent.testing;
    exports dev.detent.internal.assembly to
            dev.detent.async,
            dev.detent.dsl,
            dev.detent.jdbc,
            dev.detent.kafka;
    exports dev.detent.internal.binding to
            dev.detent.dsl,
            dev.detent.kafka;
    exports dev.detent.internal.compile to
            dev.detent.dsl,
            dev.detent.jdbc;
    exports dev.detent.internal.compile.resolve to
            dev.detent.dsl;
    exports dev.detent.internal.concurrent to
            dev.detent.async,
            dev.detent.jdbc;
    exports dev.detent.internal.definition to
            dev.detent.dsl,
            dev.detent.jdbc;
    exports dev.detent.internal.diagnostic to
            dev.detent.async,
            dev.detent.dsl,
            dev.detent.jdbc,
            dev.detent.kafka;
    exports dev.detent.internal.driver to
            dev.detent.async,
            dev.detent.jdbc,
            dev.detent.kafka;
    exports dev.detent.internal.expr to
            dev.detent.async,
            dev.detent.dsl,
            dev.detent.jdbc,
            dev.detent.kafka,
            dev.detent.solver;
    exports dev.detent.internal.json to
            dev.detent.jdbc,
            dev.detent.kafka;
    exports dev.detent.internal.model to
            dev.detent.dsl;
    exports dev.detent.internal.pending to
            dev.detent.async,
            dev.detent.dsl,
            dev.detent.jdbc,
            dev.detent.kafka;
    exports dev.detent.internal.simulate to
            dev.detent.dsl;
    exports dev.detent.internal.snapshot to
            dev.detent.async,
            dev.detent.jdbc,
            dev.detent.kafka;
    exports dev.detent.internal.step to
            dev.detent.async,
            dev.detent.dsl,
            dev.detent.jdbc,
            dev.detent.kafka;
    exports dev.detent.internal.syntax to
            dev.detent.dsl;
    exports dev.detent.internal.table to
            dev.detent.async,
            dev.detent.dsl,
            dev.detent.jdbc,
            dev.detent.kafka,
            dev.detent.solver;
    exports dev.detent.internal.time to
            dev.detent.dsl,
            dev.detent.jdbc,
            dev.detent.kafka;
    exports dev.detent.internal.verify.proof to
            dev.detent.solver;
    exports dev.detent.internal.verify.rules to
            dev.detent.dsl,
            dev.detent.jdbc;
    exports dev.detent.internal.verify.search to
            dev.detent.solver;

    uses dev.detent.internal.verify.proof.HornSolver;
}
