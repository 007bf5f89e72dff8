"""The typed rules that an edition is compiled into. Each names the clause that it came from."""
