"""The same table behind a microcontroller. docs/bridge-protocol.md is the specification."""
