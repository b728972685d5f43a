"""The pages on the control port from which episodes are watched and steered."""
