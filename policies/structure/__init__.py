"""Pages to a clause tree, with its references, identity and quality."""
