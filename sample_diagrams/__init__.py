"""Sample pictures, each with its true graph."""
