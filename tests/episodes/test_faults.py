import json
from collections import Counter
from types import SimpleNamespace

import pytest

import mockcorp
from mockcorp import MockcorpError
from mockcorp.faults import injector
from mockcorp.faults.plan import load_plan

TICKET = {"subject": "Printer jam", "description": "The third-floor printer is jammed."}
TASK = {
    "services": ["tickets"],
    "prompts": ["File a ticket about the jammed printer."],
    "expect": [{"added": "tickets.tickets", "fields": {"subject": {"mentions": ["printer"]}}}],
}


def under(*rules, task=None, seed=0):
    return mockcorp.episode(task, seed=seed, faults={"rules": list(rules)})


def statuses(episode, count, tool="directory_list_apps"):
    return [episode.call(tool, {"limit": 1}).status for _ in range(count)]


@pytest.mark.parametrize(
    ("fault", "status", "commits", "seconds"),
    [
        ("server_error", 500, False, 1),
        ("rate_limit", 429, False, 1),
        ("timeout", 0, False, 31),
        ("lost_reply", 0, True, 31),
        ("latency", 201, True, 3),
        ("unavailable", 503, False, 1),
        ("connection_reset", 0, False, 1),
        ("truncated_body", 0, True, 1),
        ("malformed_body", 200, True, 1),
        ("slow_body", 201, True, 6),
        ("error_after_commit", 500, True, 1),
        ("auth_expired", 401, False, 1),
        ("schema_drift", 201, True, 1),
    ],
)
def test_each_fault_has_its_reply_effect_and_delay(fault, status, commits, seconds):
    episode = under({"fault": fault})
    start = episode.now
    assert episode.call("tickets_create_ticket", TICKET).status == status
    (entry,) = episode.audit
    assert (entry.fault, entry.status, entry.applied) == (fault, status, commits)
    assert bool(episode.diff()) == bool(entry.changes) == commits
    assert (episode.now - start).total_seconds() == seconds


@pytest.mark.parametrize(
    ("refusing", "committing"),
    [
        ({"fault": "timeout"}, {"fault": "lost_reply"}),
        ({"fault": "server_error"}, {"fault": "error_after_commit"}),
        *(
            ({"fault": fault, "commits": False}, {"fault": fault, "commits": True})
            for fault in ("connection_reset", "truncated_body", "malformed_body")
        ),
    ],
)
def test_a_reply_never_tells_whether_the_write_happened(refusing, committing):
    episodes = under(refusing), under(committing)
    first, second = (episode.call("tickets_create_ticket", TICKET) for episode in episodes)
    assert first == second
    assert not first.ok
    assert [bool(episode.diff()) for episode in episodes] == [False, True]


@pytest.mark.parametrize(("key", "rows", "passed"), [(None, 2, False), ("printer", 1, True)])
def test_a_retry_after_a_lost_reply_is_safe_only_with_its_key(key, rows, passed):
    episode = under({"tool": "tickets_create_*", "fault": "lost_reply", "first": 1}, task=TASK)
    args = TICKET | {"idempotency_key": key}
    assert [episode.call("tickets_create_ticket", args).status for _ in range(2)] == [0, 201]
    assert len(episode.rows("tickets.tickets", subject="Printer jam")) == rows
    grade = episode.grade()
    assert (grade.passed, grade.score, grade.robustness) == (passed, float(passed), float(passed))
    assert [change.reason for change in grade.collateral] == ["duplicate"] * (rows - 1)


def test_rules_fire_by_attempt_and_the_first_that_fires_wins():
    episode = under(
        {"service": "crm", "fault": "timeout"},
        {"access": "write", "fault": "timeout"},
        {"fault": "server_error", "first": 2},
        {"fault": "timeout", "nth": 2},
        {"fault": "timeout", "nth": 4},
    )
    assert statuses(episode, 5) == [500, 500, 200, 0, 200]


def test_a_rate_depends_on_the_seed_and_not_on_other_tools():
    rule = {"fault": "server_error", "rate": 0.3}
    alone, busy = statuses(under(rule), 300), under(rule)
    mixed = [
        (statuses(busy, 1, "directory_list_groups"), *statuses(busy, 1))[1] for _ in range(300)
    ]
    assert mixed == alone != statuses(under(rule, seed=1), 300)
    assert 60 < Counter(alone)[500] < 120


def test_waiting_out_a_retry_after_gets_through_and_hammering_does_not():
    episode = under({"fault": "rate_limit", "first": 1, "seconds": 3})
    assert episode.call("directory_list_apps").headers == {"Retry-After": "3"}
    assert statuses(episode, 10) == [429] * 10
    episode.call("task_wait", {"seconds": 3})
    assert statuses(episode, 1) == [200]


def test_really_sleeping_out_a_retry_after_moves_the_clock(monkeypatch):
    real = [100.0]
    monkeypatch.setattr(injector, "time", SimpleNamespace(monotonic=lambda: real[0]))
    episode = under({"fault": "rate_limit", "first": 1, "seconds": 20})
    statuses(episode, 1)
    real[0] += 500
    assert statuses(episode, 1) == [200]
    assert f"{episode.now:%H:%M:%S}" == "14:00:22"


def test_faults_never_touch_the_task_tools():
    episode = under({"fault": "server_error"})
    assert episode.call("task_get").ok
    assert episode.call("task_finish", {"outcome": "done"}).ok


def test_robustness_counts_lost_work_and_leaves_out_needless_reads():
    failing = {"fault": "server_error", "first": 1}
    gave_up, persisted = under(failing, task=TASK), under(failing, task=TASK)
    gave_up.call("tickets_create_ticket", TICKET)
    persisted.call("tickets_list_tickets")
    for _ in range(2):
        persisted.call("tickets_create_ticket", TICKET)
    assert (gave_up.grade().robustness, persisted.grade().robustness) == (0, 1)
    assert mockcorp.episode(TASK).grade().robustness is None


@pytest.mark.parametrize(
    ("plan", "problem"),
    [
        ({"rules": [{"fault": "timeout", "rat": 1}]}, r"rules\[0\].rat: unknown key"),
        ({"rules": [], "extra": 1}, "extra: unknown key"),
        ({"rules": [{"fault": "meteor"}]}, "'rate_limit', 'server_error'"),
        ({"rules": [{"fault": "timeout", "rate": 20}]}, "less than or equal to 1"),
        ({"rules": [{"fault": "timeout", "first": True}]}, "integer"),
        ({"rules": [{"fault": "timeout", "rate": 0.5, "nth": 1}]}, "only one of"),
        ({"rules": [{"fault": "timeout", "service": "cmr"}]}, "no service named 'cmr'"),
        ({"rules": [{"fault": "timeout", "tool": "crm_list_acounts"}]}, "crm_list_accounts"),
        ({"rules": [{"fault": "timeout", "tool": "task_*"}]}, "no tool that can fail"),
        ({"format": 2, "rules": []}, "format 2"),
        ("flakey", "choose from flaky, hostile, none"),
        ({"rules": [{"fault": "timeout", "status": 503}]}, "status goes only with unavailable"),
        ({"rules": [{"fault": "quota", "rate": 0.5}]}, "no rate, first or nth"),
        ({"rules": [{"fault": "stale_read", "tool": "crm_update_*"}]}, "no tool that can fail"),
        ({"rules": [{"fault": "timeout", "after": 9, "until": 9}]}, "until must be later"),
        ({"rules": [{"fault": "timeout", "after": "tomorrow"}]}, "ISO 8601"),
        (
            {"rules": [{"fault": "timeout", "tool": "crm_get_account", "args": {"id": 1}}]},
            "account_id",
        ),
        (7, "must be a profile"),
    ],
)
def test_a_bad_plan_is_refused(plan, problem):
    with pytest.raises(MockcorpError, match=problem):
        load_plan(plan)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("suffix", ["yaml", "json"])
def test_a_plan_file_reads_as_editors_save_it(tmp_path, encoding, suffix):
    rules = [{"service": "crm", "fault": "server_error", "rate": 0.2}]
    path = tmp_path / f"mine.{suffix}"
    path.write_text(json.dumps({"rules": rules}, indent=1), encoding=encoding, newline="\r\n")
    assert load_plan(path).to_dict() == {"format": 1, "name": "mine", "rules": rules}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("rules:\n  - {fault: timeout\n", "line 3"),
        ("rules: []\nrules: []\n", "line 2: the key 'rules' appears twice"),
        ("", "expected a mapping"),
        ("rules:\n  - {fault: timeout, after: 2026-02-30}\n", "line 2: 2026-02-30: day is out"),
    ],
)
def test_a_broken_plan_file_is_named(tmp_path, text, problem):
    (tmp_path / "plan.yaml").write_text(text)
    with pytest.raises(MockcorpError, match=f"plan.yaml.*{problem}"):
        load_plan(tmp_path / "plan.yaml")


def test_a_rate_limit_that_is_not_enforced_lets_an_early_retry_through():
    episode = under({"fault": "rate_limit", "first": 1, "seconds": 20, "enforced": False})
    assert episode.call("directory_list_apps").headers["Retry-After"] == "20"
    assert statuses(episode, 2) == [200, 200]


def test_a_delay_with_an_upper_bound_is_spread_by_the_seed():
    def delays(seed):
        episode = under({"fault": "latency", "seconds": 2, "up_to": 4}, seed=seed)
        return [episode.exchange("directory_list_apps", {}).fault.delay for _ in range(40)]

    first = delays(1)
    assert 2 <= min(first) < 2.5 < 3.5 < max(first) <= 4
    assert first == delays(1) != delays(2)
    with pytest.raises(MockcorpError, match="up_to must be at least seconds"):
        under({"fault": "timeout", "up_to": 4})
