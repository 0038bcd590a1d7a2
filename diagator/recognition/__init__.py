"""Picture to diagram. The stages meet in pipeline.py."""
