"""Amounts, ratios, periods, dates and KCD codes, found in text by rule."""
