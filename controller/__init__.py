"""The referee: sensing, rules, cues, journal and the `referee` command."""
