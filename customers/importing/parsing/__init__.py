"""Spreadsheets and certificates to contracts. Plain functions, with no Django."""
