"""Kakerlakensuppe."""
