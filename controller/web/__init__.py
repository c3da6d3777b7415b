"""The page: virtual table, scoreboard, replay and operator's desk. docs/web.md is its interface."""
