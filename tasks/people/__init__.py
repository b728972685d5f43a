"""Pay, probation, reporting lines, benefits and training."""
