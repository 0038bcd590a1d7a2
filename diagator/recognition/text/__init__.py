"""Locates and reads text."""
