"""Draws a graph, for the editor, the queue and the explorer."""
