"""Dealing a spot, and playing it out."""
