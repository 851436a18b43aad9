/** The fluent builder, the YAML reader and writer, and the SCXML reader. */
module dev.detent.dsl {
    requires transitive dev.detent.core;
    requires java.xml;
    requires org.yaml.snakeyaml;

    exports dev.detent.dsl;
}
