"""The files that users write and keep: table files and traces."""
