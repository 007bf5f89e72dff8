"""Evaluating rules against the facts of a question."""
