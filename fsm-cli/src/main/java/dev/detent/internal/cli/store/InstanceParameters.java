package dev.detent.internal.cli.store;

import picocli.CommandLine.Parameters;

/** The parameters of the subcommands that show one instance. */
final class InstanceParameters {
    @Parameters(index = "0", paramLabel = "WORKFLOW", description = "The workflow's name.")
    String workflow = "";

    @Parameters(index = "1", paramLabel = "ID", description = "The instance's id.")
    String id = "";
}
