"""Seeded diagrams drawn by the real Mermaid, PlantUML and Graphviz, with their truth."""
