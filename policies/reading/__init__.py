"""Files to pages: text in reading order, with its lines, tables and geometry."""

VERSION = 3  # raised whenever the same file would be read differently
