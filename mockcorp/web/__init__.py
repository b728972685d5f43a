"""What the report, the console and the play page share: their look, and their views."""
