"""Files to pages: text in reading order, with its lines, tables and geometry."""
