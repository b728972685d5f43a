"""The agent's port and the control port."""

MAX_EPISODES = 20_000
