"""Cone tracking. Presence says when a place was empty; stories say which cone went where."""
