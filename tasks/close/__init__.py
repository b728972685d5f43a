"""Closing the month: the bank, accruals, corrections and variances."""
