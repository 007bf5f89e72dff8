"""What experts, and models under their eye, change in the rules that were read."""
