"""The diagram, its geometry and its storage."""
