"""Edits, each a function from one valid diagram to another, and their history."""
