"""The compiled firmware, running in simavr. simavr is GPL, so it stays an optional tool that you install."""
