"""What compose.yaml promises. `make check-image` builds and runs the images."""

from pathlib import Path

import yaml

SERVICES = yaml.safe_load((Path(__file__).parents[1] / "compose.yaml").read_text())["services"]


def test_ports_are_published_on_loopback_only():
    assert [port.partition(":")[0] for port in SERVICES["mockcorp"]["ports"]] == ["127.0.0.1"] * 2


def test_the_agent_holds_an_episode_token_and_nothing_else():
    agent = SERVICES["agent"]
    assert agent["environment"].keys() == {"MOCKCORP_URL", "MOCKCORP_EPISODE_TOKEN"}
    assert agent.keys().isdisjoint({"volumes", "env_file", "secrets", "ports"})
    assert (agent["profiles"], agent["build"]["target"]) == (["agent"], "agent")


def test_episodes_are_kept_in_a_volume():
    server = SERVICES["mockcorp"]
    (folder,) = (word.partition("=")[2] for word in server["command"] if "--state=" in word)
    assert f"state:{folder}" in server["volumes"]
