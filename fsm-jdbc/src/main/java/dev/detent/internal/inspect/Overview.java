package dev.detent.internal.inspect;

import dev.detent.internal.sql.DeploymentTables;
import dev.detent.internal.sql.MessageTable;
import dev.detent.internal.sql.OverviewQueries;
import dev.detent.internal.sql.SqlSession;
import dev.detent.internal.table.Lists;
import dev.detent.jdbc.WorkflowOverview;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The implementation of {@link WorkflowOverview}. */
record Overview(
        List<Problem> problems, List<Deployment> deployments, int unfinished, int paused, int undeliveredMessages)
        implements WorkflowOverview {
    private record DeployedVersion(int version, Instant deployedAt, int nodes, int instances) implements Deployment {}

    static WorkflowOverview of(DeployedWorkflow workflow) {
        OverviewQueries reads = new OverviewQueries(workflow.name());
        int version = workflow.definition().version();
        long now = workflow.definition().linked().clock().millis();
        Overview unmasked = workflow.queries()
                .database()
                .read(sql -> new Overview(
                        WorkProblem.allOf(sql, reads, version, now),
                        deployments(sql, reads, version, now),
                        reads.countUnfinished(sql, 0, Integer.MAX_VALUE),
                        reads.countPaused(sql),
                        (int) new MessageTable(workflow.name()).count(sql, MAX_COUNT)));
        return new Overview(
                Lists.map(unmasked.problems, problem -> ((WorkProblem) problem).masked(workflow)),
                unmasked.deployments,
                unmasked.unfinished,
                unmasked.paused,
                unmasked.undeliveredMessages);
    }

    private static List<Deployment> deployments(SqlSession sql, OverviewQueries reads, int own, long now)
            throws SQLException {
        List<DeploymentTables.Node> nodes = new DeploymentTables(reads.workflow(), own).liveNodes(sql, now);
        List<Deployment> inUse = new ArrayList<>();
        for (var deployed : reads.deployments(sql)) {
            int version = deployed.getKey();
            int running = (int)
                    nodes.stream().filter(node -> node.version() == version).count();
            int instances = reads.countUnfinished(sql, version, version);
            if (version == own || running > 0 || instances > 0) {
                inUse.add(new DeployedVersion(version, deployed.getValue(), running, instances));
            }
        }
        return List.copyOf(inUse);
    }
}
