"""`python -m controller` is the `referee` command."""

from controller.cli import main

main(prog_name="referee")
