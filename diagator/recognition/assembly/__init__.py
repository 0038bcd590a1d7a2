"""Joins symbols and text into a diagram, and says where it may be wrong."""
