"""Answers to questions that only ask what the terms say."""
