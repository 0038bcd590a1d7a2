"""Finds nodes, containers and lines in the maps of the symbol network."""
