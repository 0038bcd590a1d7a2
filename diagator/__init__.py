"""Turns a picture of a diagram into a graph that can be walked by ear."""
