"""Releases: frozen sets of task instances whose mix follows a dated snapshot of demand."""
