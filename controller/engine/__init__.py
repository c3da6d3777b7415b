"""The rules: acts go in, verdicts come out."""
