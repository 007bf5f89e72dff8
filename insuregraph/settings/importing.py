"""MyData, CODEF and the consumer check-up."""
