"""A report as one HTML file that needs nothing else."""

from mockcorp.reports.page.rendering import render_page, write_page

__all__ = ["render_page", "write_page"]
