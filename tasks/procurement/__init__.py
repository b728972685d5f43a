"""Buying, receiving and moving stock."""
