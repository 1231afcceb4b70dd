"""Helpers for showing objects."""
