"""Language models, and the confidence that each status of an answer needs."""
