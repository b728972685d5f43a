"""From results to figures: how often an agent passes, how reliably, and at what cost."""
