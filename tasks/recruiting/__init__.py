"""Hiring, from the first application to the closed job."""
