"""Compiling a clause tree into rules."""
