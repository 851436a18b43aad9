package dev.detent.internal.cli;

import dev.detent.internal.cli.terminal.HelpText;
import picocli.CommandLine;

/** The options of every subcommand that reads a file. */
final class CommonOptions extends LimitOptions {

    @CommandLine.Option(names = "--json", description = HelpText.JSON)
    boolean json;
}
