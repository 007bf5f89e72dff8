"""From a request to the tools that serve it."""
