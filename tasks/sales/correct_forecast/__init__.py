"""Correct a team's forecast while the team is still changing its mind."""
