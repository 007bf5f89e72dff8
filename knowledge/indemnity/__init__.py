"""Indemnity (실손) cover: its rules, and how they are read from the terms."""
