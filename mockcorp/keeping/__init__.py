"""A server's state folder, in which episodes outlive their process."""
