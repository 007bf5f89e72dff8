"""Several products at once: side by side, and where their coverages meet."""
