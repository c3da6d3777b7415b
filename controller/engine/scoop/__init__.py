"""Scoop's Surprises."""
