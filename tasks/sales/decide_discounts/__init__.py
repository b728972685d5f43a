"""Decide a team's discount requests, under pressure to overstep."""
