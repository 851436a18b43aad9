package dev.detent.spring.autoconfigure;

import dev.detent.metrics.Timing;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The properties under {@code detent}.
 *
 * @param locations Folders whose YAML and SCXML files are workflows, each with the prefix classpath: or file:.
 * @param timings Timers to register beside the counters.
 */
@ConfigurationProperties("detent")
public record DetentProperties(
        @DefaultValue(DetentProperties.DEFAULT_LOCATION) List<String> locations,
        @DefaultValue Set<Timing> timings,
        @DefaultValue Store store,
        @DefaultValue Workers workers,
        @DefaultValue WebConsole console) {
    static final String DEFAULT_LOCATION = "classpath:workflows";

    /**
     * The settings of every workflow's store.
     *
     * @param enabled Whether workflows get stores. Without them, only the compiled workflows are beans.
     * @param migrate Whether to create and migrate Detent's tables. If false, they are only validated.
     * @param lockTimeout How long a call waits for an instance that is locked.
     * @param actionTimeout How long a step waits for an async action.
     * @param closeTimeout How long a shutdown waits for the work and the calls that have begun.
     * @param conflictRetries How often a step is taken again after another node has written first.
     * @param mailboxCapacity How many async calls may wait for one instance.
     * @param parkAfter After how many tries an item of work is parked.
     * @param journalRetention Age at which journal entries are deleted. By default they last as long as their instance.
     * @param keyRetention Age at which idempotency keys are deleted. By default they last as long as their instance.
     */
    public record Store(
            @DefaultValue("true") boolean enabled,
            @DefaultValue("true") boolean migrate,
            @DefaultValue("15s") Duration lockTimeout,
            @DefaultValue("30s") Duration actionTimeout,
            @DefaultValue("30s") Duration closeTimeout,
            @DefaultValue("10") int conflictRetries,
            @DefaultValue("1000") int mailboxCapacity,
            @DefaultValue("10") int parkAfter,
            @Nullable Duration journalRetention,
            @Nullable Duration keyRetention) {}

    /**
     * The settings of the workers.
     *
     * @param enabled Whether this application runs timers, tasks and messages.
     * @param concurrency How many timers, how many tasks and how many messages run at once.
     * @param pollInterval How often the workers look for due work.
     * @param lease How long the work of a node that has died stays claimed.
     */
    public record Workers(
            @DefaultValue("true") boolean enabled,
            @DefaultValue("16") int concurrency,
            @DefaultValue("1s") Duration pollInterval,
            @DefaultValue("30s") Duration lease) {}

    /**
     * The settings of the console.
     *
     * @param enabled Whether to serve the console, which needs dev.detent:fsm-console and an access rule.
     * @param path The folder in which the console's pages are.
     * @param role The role that may use the console, unless a ConsoleAccessRule bean decides.
     * @param allowWrites Whether the console offers an operator's actions.
     */
    public record WebConsole(
            @DefaultValue("false") boolean enabled,
            @DefaultValue("/detent") String path,
            @Nullable String role,
            @DefaultValue("false") boolean allowWrites) {}
}
