"""One module for each subcommand, each with run(args) -> exit status."""

INTERRUPTED = 130
