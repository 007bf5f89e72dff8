"""Indemnity (실손) claims: from a medical bill in a question to what each contract pays."""
