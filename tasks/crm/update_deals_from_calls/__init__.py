"""Bring a salesperson's deals into line with what their customers said."""
