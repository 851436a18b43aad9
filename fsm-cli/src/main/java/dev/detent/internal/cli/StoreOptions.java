package dev.detent.internal.cli;

import picocli.CommandLine;

/** The options of the subcommands that list what is in a store. */
final class StoreOptions {
    @CommandLine.Option(names = "--db", paramLabel = "URL", required = true, description = StoreReader.URL_HELP)
    String url = "";

    @CommandLine.Option(names = "--json", description = CommonOptions.JSON_HELP)
    boolean json;
}
