"""The teacher's side: the graph drawn over its picture, and the ways to correct it."""
