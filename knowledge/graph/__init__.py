"""The graph: a projection of the SQL rows, and the path by which answers read them. See docs/graph.md."""
