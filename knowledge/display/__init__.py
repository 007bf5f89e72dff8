"""Rules arranged for people to read: tables, charts and graph drawings, as plain data."""
