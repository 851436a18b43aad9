package dev.detent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "dev.detent.model",
            "dev.detent",
            "dev.detent.metrics",
            "dev.detent.internal.diagnostic",
            "dev.detent.internal.time",
            "dev.detent.internal.json",
            "dev.detent.internal.concurrent",
            "dev.detent.internal.automata",
            "dev.detent.internal.syntax",
            "dev.detent.internal.pattern",
            "dev.detent.internal.expr",
            "dev.detent.internal.expr.logic",
            "dev.detent.internal.definition",
            "dev.detent.internal.table",
            "dev.detent.internal.pending",
            "dev.detent.internal.snapshot",
            "dev.detent.internal.binding",
            "dev.detent.internal.step",
            "dev.detent.internal.driver",
            "dev.detent.internal.simulate",
            "dev.detent.internal.compile.resolve",
            "dev.detent.internal.compile.flatten",
            "dev.detent.internal.compile.regions",
            "dev.detent.internal.compile.minimize",
            "dev.detent.internal.compile.check",
            "dev.detent.internal.compile",
            "dev.detent.internal.verify.search",
            "dev.detent.internal.verify.proof",
            "dev.detent.internal.verify.rules",
            "dev.detent.internal.verify.checks",
            "dev.detent.internal.verify.diff",
            "dev.detent.internal.verify.coverage",
            "dev.detent.internal.model",
            "dev.detent.internal.assembly",
            "dev.detent.testing");

    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.detent");

    @Test
    void everyPackageIsALayer() {
        assertThat(CORE.stream().map(type -> type.getPackageName()).distinct())
                .containsExactlyInAnyOrderElementsOf(LAYERS);
    }

    @Test
    void aPackageUsesOnlyThoseBeforeIt() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            String[] later = LAYERS.subList(layer + 1, LAYERS.size()).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(LAYERS.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(CORE);
        }
    }

    @Test
    void theEngineKnowsNothingOfWorkflows() {
        noClasses()
                .that()
                .resideInAPackage("dev.detent.internal.automata")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.detent", "dev.detent.internal.diagnostic")
                .check(CORE);
    }
}
