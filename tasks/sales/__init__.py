"""Pricing, closing and forecasting deals."""
