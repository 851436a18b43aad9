/** The fluent builder, the YAML reader and writer, and the SCXML reader. */
@SuppressWarnings("module") // The sibling module named below is built after this one.
module dev.detent.dsl {
    requires transitive dev.detent.core;
    requires java.xml;
    requires org.yaml.snakeyaml;

    exports dev.detent.dsl;
    exports dev.detent.internal.format to
            dev.detent.jdbc;
}
