"""Trained models, translations and page templates."""
