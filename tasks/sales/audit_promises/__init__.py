"""Find what a salesperson promised and left off the quote."""
