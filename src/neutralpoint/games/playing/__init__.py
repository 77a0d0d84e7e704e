"""Matches of small games, with players who adapt or set traps."""
