"""The forms in which reviewers write answers and correct rules."""
