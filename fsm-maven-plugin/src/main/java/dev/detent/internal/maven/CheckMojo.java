package dev.detent.internal.maven;

import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Runs every check and proof on the workflows, and fails the build if one has an error. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VALIDATE, threadSafe = true)
public final class CheckMojo extends WorkflowMojo {
    /** Fails the build on warnings too. */
    @Parameter(property = "fsm.strict", defaultValue = "false")
    boolean strict;

    /** Fails the build if the folder is absent or has no workflow, so that a misplaced file is not taken as checked. */
    @Parameter(property = "fsm.failIfNoWorkflows", defaultValue = "true")
    boolean failIfNoWorkflows = true;

    @Override
    void run(ProblemLog problems) throws MojoExecutionException, MojoFailureException {
        List<Path> files = filesIn(workflowDirectory);
        if (files.isEmpty() && failIfNoWorkflows) {
            throw new MojoFailureException("there is no workflow in " + workflowDirectory
                    + " or below it; set 'workflowDirectory', or set 'failIfNoWorkflows' to false");
        }
        for (Path file : files) {
            load(file).checkDefinition().diagnostics().forEach(problems::add);
        }
        problems.failOnErrors();
        if (strict) {
            problems.failOnWarnings();
        }
        getLog().info("Workflows checked: " + files.size() + ".");
    }
}
