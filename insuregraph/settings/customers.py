"""Customer reports and their sharing."""
