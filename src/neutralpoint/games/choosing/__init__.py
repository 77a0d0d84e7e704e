"""Searches that solve a toy game many times over: for sizes, and for rules."""
