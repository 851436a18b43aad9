/** The fluent builder, and the YAML reader and writer. */
module dev.detent.dsl {
    requires transitive dev.detent.core;
    requires org.yaml.snakeyaml;

    exports dev.detent.dsl;
}
