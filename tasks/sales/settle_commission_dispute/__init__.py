"""Settle two salespeople's claims on one commission."""
