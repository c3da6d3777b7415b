"""How the table shows verdicts and whose turn it is. docs/cues.md is the players' version."""
