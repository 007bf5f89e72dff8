"""Where a language model may help with a question, and the checks that its replies must pass."""
