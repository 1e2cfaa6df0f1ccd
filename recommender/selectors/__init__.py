"""Reads suggestions, checking each against the site as it is now."""
