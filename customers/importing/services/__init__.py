"""Clients of MyData and CODEF. Plain Python, with no Django."""
