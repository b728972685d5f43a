"""Expense reports: filing, checking, routing and paying them."""
