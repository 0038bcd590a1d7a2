"""Generates pictures and fits the models. Not in the wheel."""
