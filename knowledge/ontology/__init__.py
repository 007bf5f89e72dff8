"""Diseases: the KCD hierarchy and the names that people use for it."""
