"""Hybrid search within one edition: letter pairs, and vectors when a model is set."""
