package dev.detent.internal.inspect;

import static dev.detent.internal.diagnostic.MessageText.quote;
import static java.util.stream.Collectors.joining;

import dev.detent.Diagnostic;
import dev.detent.Limit;
import dev.detent.internal.assembly.CompiledWorkflow;
import dev.detent.internal.assembly.FrontEnd;
import dev.detent.internal.assembly.MissingJava;
import dev.detent.internal.assembly.UnlinkedWorkflow;
import dev.detent.internal.compile.Compilation;
import dev.detent.internal.definition.Definition;
import dev.detent.internal.definition.Name;
import dev.detent.internal.diagnostic.Findings;
import dev.detent.internal.diagnostic.Limits;
import dev.detent.internal.format.Formats;
import dev.detent.internal.sql.Database;
import dev.detent.internal.sql.DeploymentTables;
import dev.detent.jdbc.UnusableDefinitionException;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Compiles the definitions that a database keeps. Their guards, actions and tasks have no Java. A deployment may change
 * a version's text, as when it marks a field as sensitive, so the text is read for each use. Thread-safe.
 */
public final class StoredDefinitions {
    /** The service has loaded the definition, perhaps with higher limits than the default ones. */
    private static final Limits ANY_SIZE = Limits.DEFAULT
            .with(Limit.FILE_SIZE, Integer.MAX_VALUE - 8)
            .with(Limit.STATES, Integer.MAX_VALUE)
            .with(Limit.TRANSITIONS, Integer.MAX_VALUE)
            .with(Limit.WORK, Integer.MAX_VALUE);

    private record Loaded(DeploymentTables.Version source, CompiledWorkflow<String, String, Void> workflow) {}

    private final Database database;
    private final Function<String, Clock> clocks;
    private final Map<DeploymentTables, Loaded> loaded = new ConcurrentHashMap<>();

    /** Prepares to compile each workflow with the clock that the function gives for its name. */
    StoredDefinitions(Database database, Function<String, Clock> clocks) {
        this.database = database;
        this.clocks = clocks;
    }

    /** Returns the version that the workflow's workers follow, if any version has been deployed. */
    Optional<Integer> currentVersion(String workflow) {
        return database.read(sql -> DeploymentTables.currentVersion(
                sql, workflow, clocks.apply(workflow).millis()));
    }

    public static UnusableDefinitionException neverDeployed(String workflow) {
        return new UnusableDefinitionException("the store has no definition of " + quote(workflow)
                + "; a service stores it when it starts with that workflow");
    }

    CompiledWorkflow<String, String, Void> of(String workflow, int version) {
        return find(workflow, version).orElseThrow(() -> missing(workflow, version));
    }

    /** Returns a version, or empty if the database does not have it, as after a migration from schema 1. */
    Optional<CompiledWorkflow<String, String, Void>> find(String workflow, int version) {
        DeploymentTables key = new DeploymentTables(workflow, version);
        Clock clock = clocks.apply(workflow);
        return database.read(key::findVersion).map(source -> {
            Loaded known = loaded.get(key);
            if (known == null
                    || !known.source().equals(source)
                    || !known.workflow().linked().clock().equals(clock)) {
                known = new Loaded(source, MissingJava.link(compile(key, source), clock));
                loaded.put(key, known);
            }
            return known.workflow();
        });
    }

    private static UnusableDefinitionException missing(String workflow, int version) {
        return new UnusableDefinitionException(
                "the store has no definition of version " + version + " of " + quote(workflow));
    }

    private Compilation compile(DeploymentTables key, DeploymentTables.Version source) {
        UnlinkedWorkflow read = UnlinkedWorkflow.load(readerOf(source), ANY_SIZE, Set.of());
        return read.compilation()
                .orElseThrow(() -> new UnusableDefinitionException("the stored definition of version " + key.version()
                        + " of " + quote(key.workflow()) + " does not load: "
                        + read.diagnostics().stream()
                                .filter(found -> found.severity() == Diagnostic.Severity.ERROR)
                                .map(Diagnostic::message)
                                .collect(joining("; "))));
    }

    private FrontEnd readerOf(String workflow, int version) {
        return readerOf(database.read(new DeploymentTables(workflow, version)::findVersion)
                .orElseThrow(() -> missing(workflow, version)));
    }

    private FrontEnd readerOf(DeploymentTables.Version stored) {
        return new FrontEnd() {
            @Override
            public Optional<Definition> read(Limits limits, Findings findings) {
                return Formats.readerOfDefinition(stored.definition()).read(limits, findings);
            }

            @Override
            public Optional<FrontEnd> sibling(Name mention, Findings findings) {
                // The child's current version may no longer accept what this version of the parent gives it.
                String name = mention.text();
                DeploymentTables.ChildVersion child = stored.children().get(name);
                return Optional.of(
                        child == null
                                ? readerOf(name, currentVersion(name).orElseThrow(() -> neverDeployed(name)))
                                : readerOf(child.workflow(), child.version()));
            }
        };
    }
}
