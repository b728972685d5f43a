"""Questions and jobs that begin in the warehouse."""
