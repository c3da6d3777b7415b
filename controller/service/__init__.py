"""The live table: the only part of the controller that has a clock, threads and a disk."""
