"""Keeping what the company knows, and finding things out."""
