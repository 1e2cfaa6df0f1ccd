"""Computes every model and suggestion in the background. See docs/suggestions.md."""
