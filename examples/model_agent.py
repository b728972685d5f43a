"""A model as the agent, from Python. `mockcorp run --agent openai:MODEL` does this at scale.

OPENAI_API_KEY=... python examples/model_agent.py openai:MODEL
ANTHROPIC_API_KEY=... python examples/model_agent.py anthropic:MODEL
OPENAI_BASE_URL=http://127.0.0.1:8000/v1 python examples/model_agent.py openai:MODEL
"""

import sys
from pathlib import Path

import mockcorp

if len(sys.argv) != 2:
    sys.exit(__doc__)
with mockcorp.episode(Path(__file__).parent / "tasks/add_to_group.yaml") as episode:
    try:
        print(mockcorp.play(episode, sys.argv[1], max_turns=20, echo=True))
    except mockcorp.MockcorpError as mistake:
        sys.exit(str(mistake))
