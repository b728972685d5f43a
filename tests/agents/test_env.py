import json
import subprocess
import sys

import pytest

import mockcorp
from mockcorp import MockcorpError

LOOK = {"tool": "task_get"}


@pytest.mark.parametrize("task", ["support/triage_queue", "assistant/keep_a_preference"])
def test_the_reward_comes_at_the_end_and_each_conversation_with_its_prompt(solution_of, task):
    scripts, steps = solution_of(task, seed=4, faults="flaky"), []
    with mockcorp.Env(task, faults="flaky") as env:
        observation, info = env.reset(seed=4)
        while observation.prompt:
            for tool, args in scripts.pop(observation.prompt):
                steps.append(env.step({"tool": tool, "args": json.dumps(args)}))
            observation = steps[-1].observation
        with pytest.raises(MockcorpError, match="reset"):
            env.step(LOOK)
    assert (info, scripts) == ({"task": task, "seed": 4}, {})
    assert [step[1:4] for step in steps] == [(0, False, False)] * (len(steps) - 1) + [
        (1, True, False)
    ]
    assert steps[-1].info["grade"].passed and "grade" not in steps[-2].info


@pytest.mark.parametrize(("reward", "expected"), [("score", 0.5), ("passed", 0)])
def test_a_rollout_that_is_cut_short_or_stops_is_graded_on_its_state(club, reward, expected):
    reading = {"tool": "directory_list_people", "args": {"q": "Maja Lind"}}
    with mockcorp.Env(club, reward=reward, max_steps=2) as env:
        env.reset()
        env.step(reading)
        assert env.fork().step(None)[1:4] == (expected, True, False)
        assert env.step(LOOK)[1:4] == (expected, False, True)


def test_forks_meet_the_same_faults_and_not_each_other_s_writes(club):
    def rollout(env):
        write = {"tool": "directory_create_group", "args": {"name": "Go"}}
        return [env.step(write).observation.content for _ in range(12)], env.episode.digest()

    with mockcorp.Env(club, faults="hostile") as env:
        env.reset(seed=1)
        env.step(LOOK)
        with env.fork() as twin:
            assert rollout(twin) == rollout(env)


def test_seeds_draw_the_tasks_and_follow_on_by_themselves():
    with mockcorp.Env(["crm", "leave"], tool_mode="search") as env:
        drawn = [env.reset()[1] for _ in range(8)]
        assert [info["seed"] for info in drawn] == list(range(8))
        assert len({info["task"] for info in drawn}) > 1
        observation, info = env.reset(seed=5)
        assert (info, len(observation.tools)) == (drawn[5], 3)
        assert (
            env.reset(options={"task": "inbox/sort_by_rules"})[1]["task"] == "inbox/sort_by_rules"
        )


def test_mistakes_of_the_trainer_raise_and_those_of_the_policy_do_not(club):
    with pytest.raises(MockcorpError, match="faults"):
        mockcorp.Env(club, fault="flaky")
    with mockcorp.Env(club) as env:
        with pytest.raises(MockcorpError, match="reset"):
            env.step(LOOK)
        env.reset()
        with pytest.raises(MockcorpError, match="an action is"):
            env.step({"name": "task_get"})
        assert env.step({"tool": "task_get", "args": "{"}).observation.content.failed


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"tool_mode": "few"}, "choose from all, search"),
        ({"max_steps": "9"}, "max_steps must be a whole number"),
        ({"tasks": 5}, "tasks are ids"),
    ],
)
def test_a_wrong_setting_is_refused_before_any_rollout(settings, problem):
    with pytest.raises(MockcorpError, match=problem):
        mockcorp.Env(**settings)


def test_wrong_options_leave_the_rollout_as_it_was(examples, company):
    with mockcorp.Env(examples / "tasks/add_to_group.yaml") as env:
        env.reset()
        for options, problem in [
            ({"tsk": "x"}, "takes no 'tsk'; choose from .*task"),
            ({"seed": 1}, "takes no 'seed'"),
            ("leave", "is a mapping"),
        ]:
            with pytest.raises(MockcorpError, match=problem):
                env.reset(options=options)
        assert env.step(LOOK).observation.reply.status == 200


def test_the_example_rewards_only_the_right_branch(examples, company):
    output = subprocess.check_output([sys.executable, examples / "rollouts.py"], text=True)
    assert sorted(output.splitlines()[-2:]) == ["Berlin: reward 1.0", "London: reward 0.0"]
