"""The official SDKs, against a local server that speaks their APIs."""

import json
import subprocess
import sys

import pytest

import mockcorp
from mockcorp.agents.options import AgentOptions
from mockcorp.models.anthropic_messages import Messages
from mockcorp.models.openai_chat import ChatCompletions
from mockcorp.models.openai_responses import Responses
from mockcorp.models.prices import Price, Tokens, cost_of
from mockcorp.models.providers import open_model

MODELS = ["openai:m", "openai-responses:m", "anthropic:m"]
each_model = pytest.mark.parametrize("model", MODELS)
LOOK = [("task_get", {})]
DOWN = (503, {"error": {"type": "overloaded_error", "message": "Overloaded"}})


@pytest.fixture
def prices(tmp_path):
    """A turn reads 600 tokens and 400 cached ones, and writes 50: 0.6 + 0.04 + 0.5 cents."""
    path = tmp_path / "prices.yaml"
    path.write_text("models:\n  m: {input: 10, output: 100, cached_input: 1}\n")
    return "--prices", path


@each_model
def test_a_model_passes_under_faults_with_parallel_calls(run, provider, solution_of, prices, model):
    task = "support/emails_to_tickets"
    provider.follow(scripts := solution_of(task, faults="flaky"), at_once=3)
    (result,) = run(task, "--agent", model, "--faults", "flaky", *prices)
    (calls,) = scripts.values()
    turns = -(-len(calls) // 3)
    assert (result["passed"], result["calls"], result["turns"]) == (True, len(calls), turns)
    used = (result["input_tokens"], result["cached_tokens"], result["output_tokens"])
    assert used == (1000 * turns, 400 * turns, 50 * turns)
    assert result["cost_usd"] == pytest.approx(0.0114 * turns)
    trace = result["all"]["trace"]
    assert [step["type"] for step in trace[:5]] == ["prompt", "model", "tool", "tool", "tool"]
    assert trace[1]["model"] == "m-dated"
    assert any(step.get("failed") for step in trace)
    assert "secret-key" not in json.dumps(result) and task not in json.dumps(
        provider.asked[-1].body
    )


@each_model
def test_a_fresh_part_gets_a_new_conversation(run, provider, solution_of, model):
    provider.follow(scripts := solution_of("assistant/keep_a_preference"))
    (result,) = run("assistant/keep_a_preference", "--agent", model)
    assert result["passed"] and len(scripts) > 1
    assert [asked.said for asked in provider.asked if not asked.turns] == [[p] for p in scripts]


@each_model
def test_images_and_pdfs_reach_the_model_as_such(provider, downloads, model):
    calls = [("drive_download_file", args) for args in downloads.values()]
    provider.think = lambda asked: "Seen." if asked.turns else calls
    with mockcorp.episode(services=["drive"]) as episode:
        mockcorp.play(episode, model)
        image, pdf = (
            f"data:{e.reply['media_type']};base64,{e.reply['content_base64']}"
            for e in episode.audit
        )
    last = provider.asked[-1]
    assert last.files == ([image] if model == "openai:m" else [image, pdf])
    assert all(len(text) < 400 for text in last.results.values())
    assert ("reads its text" in last.results["call_1"]) == (model == "openai:m")


@each_model
def test_an_outage_is_retried_and_then_counted_as_an_error(run, provider, solution_of, club, model):
    provider.follow(solution_of(club))
    limited, gateway = (429, {"error": {"message": "Slow down"}}), (200, {"error": "upstream"})
    provider.troubles = [limited, "hang up", None, gateway, (200, "<html>"), *[DOWN] * 3, DOWN]
    options = (club, "--agent", model, "--retries", "2", "--trials", "2")
    failed, passed = run(*options)
    assert (failed["passed"], failed["error_kind"], failed["calls"]) == (False, "provider", 1)
    assert "503" in failed["error"] and passed["passed"]
    assert "1 of 2 trials passed" in run.output.out and "--retry-errors" in run.output.out
    assert run(*options) == [failed, passed]

    again, same = run(*options, "--retry-errors")
    assert (again["passed"], same) == (True, passed)
    with open(f"out/retried/1/{failed['evidence']}") as kept:
        assert json.load(kept) == failed["all"]


def test_a_provider_that_never_answers_is_an_error_of_its_own(run, provider, club):
    provider.seconds = 2
    (result,) = run(club, "--agent", "openai:m", "--retries", "0", "--timeout", "0.1")
    assert (result["error_kind"], result["limit"]) == ("provider", None)


def test_a_server_that_is_not_there_stops_the_run_which_can_resume(run, provider, club):
    provider.troubles = ["hang up"] * 3
    options = (club, "--agent", "openai:m", "--retries", "0", "--trials", "5")
    assert [result["error_kind"] for result in run(*options, status=2)] == ["provider"] * 3
    assert "did not answer at http://127.0.0.1:" in run.output.err
    assert [result["error"] for result in run(*options, "--retry-errors")] == [None] * 5


@each_model
@pytest.mark.parametrize("status", [401, 404])
def test_a_bad_key_or_model_stops_the_run_and_spoils_no_trial(run, provider, club, model, status):
    provider.troubles = [(status, {"error": {"message": "Not this one"}})]
    assert run(club, "--agent", model, "--seeds", "0-3", status=2) == []
    assert run.output.err.count("\n") == 1 and "Not this one" in run.output.err


@pytest.mark.parametrize(
    ("options", "limit", "turns"),
    [(["--max-turns", "4"], "turns", 4), (["--max-cost", "0.03"], "spend", 3)],
)
def test_a_model_is_stopped_at_a_limit(run, provider, club, prices, options, limit, turns):
    provider.think = lambda asked: LOOK
    (result,) = run(club, "--agent", "openai:m", *prices, *options)
    assert (result["limit"], result["turns"], result["error"]) == (limit, turns, None)


def test_a_model_is_stopped_when_its_time_is_up(run, provider, club):
    provider.think, provider.seconds = lambda asked: LOOK, 0.1
    (result,) = run(club, "--agent", "openai:m", "--timeout", "2")
    assert (result["limit"], result["error"]) == ("time", None)


@pytest.mark.parametrize(
    ("model", "error"),
    [
        ("openai:m", {"code": "context_length_exceeded", "message": "Too many tokens."}),
        ("openai:m", {"message": "This model's maximum prompt length is 131072."}),
        ("anthropic:m", {"message": "prompt is too long: 200001 tokens > 200000 maximum"}),
    ],
)
def test_work_done_before_a_full_context_is_graded(run, provider, solution_of, club, model, error):
    provider.follow(solution_of(club))
    provider.troubles = [None, None, (400, {"error": error})]
    (result,) = run(club, "--agent", model)
    assert (result["limit"], result["outcome"], result["passed"]) == ("context", None, True)


@each_model
def test_a_call_that_was_cut_off_is_not_made(provider, club, model):
    half = [("directory_create_group", {"name": "Cyc"})]
    provider.think, provider.cut_off = lambda asked: "Oh." if asked.turns else half, {0}
    with mockcorp.episode(club) as episode:
        mockcorp.play(episode, model)
        assert episode.audit == []
    assert "not made" in provider.asked[-1].results["call_0"]


@pytest.mark.parametrize("model", MODELS[:2])
def test_garbled_calls_are_refused_and_a_silent_model_is_reminded_once(provider, club, model):
    garbled = [("task_wait", '{"seconds": '), ("task_get", ""), ("no_such\ud83d", "{}")]
    provider.think = lambda asked: "" if asked.turns else garbled
    with mockcorp.episode(club) as episode:
        mockcorp.play(episode, model)
        assert [entry.status for entry in episode.audit] == [400, 200, 404]
    assert len(provider.asked) == 3 and "task_finish" in provider.asked[-1].said[1]


def test_three_tools_fit_where_the_whole_company_does_not(provider):
    call = {"name": "crm_list_accounts", "arguments": '{"limit": 1}'}
    provider.think = lambda asked: "Done." if asked.turns else [("tools_call", call)]
    with mockcorp.episode() as episode:
        with pytest.raises(RuntimeError, match="at most 128"):
            mockcorp.play(episode, "openai:m")
        mockcorp.play(episode, "openai:m", tool_mode="search", model_args={"temperature": 0})
        assert [entry.tool for entry in episode.audit] == ["crm_list_accounts"]
    assert provider.asked[-1].body["temperature"] == 0


@each_model
def test_what_is_not_known_of_a_cost_stays_unknown(run, provider, club, prices, model):
    (unpriced,) = run(club, "--agent", model)
    assert (unpriced["cost_usd"], unpriced["input_tokens"]) == (None, 2000)
    assert "Cost: unknown" in run.output.out
    provider.counts = False
    (uncounted,) = run(club, "--agent", model, *prices, out="other")
    assert (uncounted["cost_usd"], uncounted["input_tokens"]) == (None, None)
    assert run(club, "--agent", model, *prices, "--max-cost", "1", out="capped", status=2) == []


def test_a_budget_stops_a_run_which_a_larger_one_resumes(run, provider, club, prices):
    options = (club, "--agent", "openai:m", *prices, "--trials", "5", "--budget")
    assert len(run(*options, "0.04", status=1)) == 2
    assert len(run(*options, "1")) == 5
    assert (len(provider.asked), "Cost: $0.1140" in run.output.out) == (10, True)


def test_prices_come_from_the_user_and_else_from_the_library_for_that_provider():
    tokens, home = Tokens(1_000_000, 100_000, cached=400_000), "https://api.openai.com/v1"
    assert cost_of(tokens, "gpt-4o", {}, home) == pytest.approx(0.6 * 2.5 + 0.4 * 1.25 + 1)
    assert cost_of(tokens, "gpt-4o", {"gpt-4o": Price(input=1, output=2)}, home) == 1.2
    assert cost_of(tokens, "gpt-4o", {}, "http://127.0.0.1:8000/v1") is None
    assert cost_of(tokens, "unheard-of", {}, home) is None


@pytest.mark.parametrize(
    ("name", "url", "api", "recorded"),
    [
        ("openai:m", None, Responses, "https://api.openai.com/v1"),
        ("anthropic:m", None, Messages, "https://api.anthropic.com"),
        (
            "openai:llama:8b",
            "http://me:pw@box.test:81/v1/?k=x",
            ChatCompletions,
            "http://box.test:81/v1",
        ),
    ],
)
def test_the_address_picks_the_api_and_is_recorded_without_secrets(
    monkeypatch, name, url, api, recorded
):
    for maker in ("OPENAI", "ANTHROPIC"):
        monkeypatch.delenv(f"{maker}_BASE_URL", raising=False)
        monkeypatch.setenv(f"{maker}_API_KEY", "key")
    model = open_model(name, AgentOptions(base_url=url))
    assert (model.api, model.url, model.name) == (api, recorded, name.partition(":")[2])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--agent openai:", "openai:MODEL"),
        ("--agent anthropic:m", "ANTHROPIC_API_KEY"),
        ("--agent openai:m --base-url localhost:8000", "base URL"),
        ("--agent openai:m --max-cost 1", "--prices"),
        ("--agent openai:m --budget 1", "--prices"),
        ("--agent openai:m --model-args {a}", "not JSON"),
        ("--agent openai:m --model-args [1]", "--model-args: "),
        ('--agent openai:m --model-args {"stream":true}', "stream"),
        ("--agent openai:m --prices nowhere.yaml", "nowhere.yaml"),
        ("--agent openai:m --timeout nan", "timeout"),
        ("--agent openai:m --tool-mode few", "search"),
        ("--agent null --max-turns 3", "only for an agent that is a model"),
    ],
)
def test_a_mistake_shows_before_anything_is_run(cli, provider, monkeypatch, tmp_path, words, cause):
    monkeypatch.delenv("ANTHROPIC_BASE_URL")
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    error = cli("run", *words.split(), status=2).err
    assert (cause in error, error.count("\n")) == (True, 1), error
    assert (provider.asked, list(tmp_path.iterdir())) == ([], [])


def test_the_example_plays_a_model(provider, solution_of, club, examples):
    provider.follow(solution_of(club))
    command = [sys.executable, examples / "model_agent.py", "anthropic:m"]
    assert subprocess.check_output(command, text=True) == "passed, score 1.00\n"


def test_a_reply_of_thinking_alone_is_not_sent_back(run, provider, club):
    provider.think = lambda asked: ""
    (result,) = run(club, "--agent", "anthropic:m")
    assert (result["error"], result["turns"]) == (None, 2)


@each_model
def test_a_reply_that_never_ends_is_given_up_on(run, provider, club, model):
    provider.drips = True
    (result,) = run(club, "--agent", model, "--retries", "1", "--timeout", "1")
    assert (result["error_kind"], len(provider.asked)) == ("provider", 2)


@pytest.mark.parametrize(
    ("message", "cause"),
    [("API key not valid.", "refuses the API key"), ("Input is too long.", "--tool-mode search")],
)
def test_a_400_that_every_trial_would_get_stops_the_run(run, provider, club, message, cause):
    provider.troubles = [(400, {"error": {"message": message}})]
    assert run(club, "--agent", "openai:m", status=2) == []
    assert cause in run.output.err


def test_a_key_with_an_invisible_character_is_a_mistake(cli, provider, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "key\u200b")
    assert "OPENAI_API_KEY must be" in cli("run", "--agent", "openai:m", status=2).err


def test_play_takes_a_file_of_prices(provider, club, prices):
    provider.think = lambda asked: LOOK
    with mockcorp.episode(club) as episode:
        mockcorp.play(episode, "openai:m", prices=prices[1], max_cost=0.02)
        assert len(episode.audit) == 2
