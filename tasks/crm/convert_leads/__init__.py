"""Convert a trade show's leads, with the say of those who own the accounts."""
