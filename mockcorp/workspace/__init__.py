"""A private folder and a sandboxed shell. Its files are rows, so they fork and diff like any."""
