"""The router and the reference library."""
