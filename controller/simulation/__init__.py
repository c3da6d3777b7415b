"""Simulated players, hands and noise: for the demo, the tests and the published figures."""
