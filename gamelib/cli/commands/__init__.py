"""One module a subcommand. Each defines `command`: a function, or a Typer of its own."""
