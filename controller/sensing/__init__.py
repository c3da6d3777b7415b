"""Signals go in, acts come out. Like the engine, it has no clock: time comes in with each signal."""
