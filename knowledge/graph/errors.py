class GraphUnavailable(Exception):
    """The server cannot be reached, or does not hold the edition. The message is Korean, for the user."""
