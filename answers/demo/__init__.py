"""Fictional policies that a newcomer can question at once."""
