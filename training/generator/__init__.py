"""Seeded pictures of diagrams and of text lines, with their truth."""
