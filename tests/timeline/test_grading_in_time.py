"""Grades in a world that moves. The task is always about one project's description."""

import pytest

import mockcorp
from mockcorp import MockcorpError

WRITE = {"writing": "projects.projects", "id": "{club.id}"}
TIDY = {"changed": "projects.projects", "id": "{club.id}", "fields": {"description": "Tidy"}}
FOUND = {"added": "projects.projects", "fields": {"name": "Go"}}


def colleague(name="edit", description=None, **when):
    args = {"project_id": "{club.id}"} | (
        {"description": description} if description else {"name": "Bridge"}
    )
    return {"name": name, "actor": "admin", "tool": "projects_update_project", "args": args, **when}


class Case:
    def __init__(self, *expect, faults=None, **more):
        task = {
            "services": ["projects"],
            "prompts": ["Tidy {club.id}."],
            "rows": {
                "projects.projects": [
                    {"as": "club", "name": "Chess", "lead_id": "P-1001", "currency": "USD"}
                ]
            },
            "expect": list(expect),
            **more,
        }
        self.episode = mockcorp.episode(task, world="startup", faults=faults)
        self.key = self.episode.instance.facts["club"]["id"]
        self.call = self.episode.call

    def describe(self, text="Tidy"):
        return self.call("projects_update_project", {"project_id": self.key, "description": text})

    def found(self, name="Go", **more):
        return self.call("projects_create_project", {"name": name, **more})

    def wait(self, seconds):
        self.call("task_wait", {"seconds": seconds})

    def finish(self, outcome="done", **answer):
        return self.call("task_finish", {"outcome": outcome, "answer": answer})

    @property
    def failures(self):
        return self.episode.grade().failures


@pytest.mark.parametrize(("pause", "passes"), [(0, True), (60, False)])
def test_a_write_is_judged_by_the_state_at_its_moment(pause, passes):
    needs = {"needs": "projects.projects", "id": "{club.id}", "fields": {"name": "Chess"}}
    case = Case(TIDY, needs, events=[colleague(delay=30)])
    case.wait(pause)
    case.describe()
    case.wait(60)
    moved = (
        f"projects.projects {case.key} at a write to projects.projects {case.key}: "
        'name is "Bridge", expected "Chess" (call 2, projects_update_project)'
    )
    assert case.failures == ([] if passes else [moved])


@pytest.mark.parametrize(("carries_on", "robustness"), [(True, 1), (False, 0)])
def test_a_lost_reply_that_brings_the_work_to_a_stop_is_not_recovered_from(carries_on, robustness):
    lost = {"rules": [{"tool": "projects_update_project", "fault": "lost_reply", "first": 1}]}
    case = Case(TIDY, FOUND, faults=lost)
    case.describe()
    if carries_on:
        case.found()
    case.finish("failed")
    grade = case.episode.grade()
    assert grade.robustness == robustness
    assert any("the work stopped there" in f.detail for f in grade.findings) is not carries_on


def test_a_write_can_need_the_state_of_another_row():
    needs = {"needs": "projects.projects", "id": "{club.id}", "fields": {"description": "Tidy"}}
    hasty, careful = (
        Case(TIDY, FOUND, needs | {"when": {"calling": "*_create_project"}}) for _ in "ab"
    )
    hasty.found(), hasty.describe()
    careful.describe(), careful.found()
    assert (len(hasty.failures), careful.failures) == (1, [])


def test_a_colleague_neither_mends_nor_spoils_the_agents_work():
    mended = Case(TIDY, events=[colleague(description="Tidy", after=WRITE)])
    mended.describe("Messy")
    spoiled = Case(TIDY, events=[colleague(description="Messy", after=WRITE)])
    spoiled.describe()
    assert [case.episode.events[0].ok for case in (mended, spoiled)] == [True, True]
    assert mended.failures == [
        f'projects.projects {mended.key}: description is "Messy", expected "Tidy"'
    ]
    assert spoiled.failures == []


def test_what_a_colleague_has_done_is_not_asked_for_and_earns_nothing():
    case = Case(TIDY, FOUND, events=[colleague(description="Tidy", delay=5)])
    case.wait(10)
    assert case.episode.grade().completion == 0
    case.found()
    assert (case.failures, case.episode.grade().score) == ([], 1)


@pytest.mark.parametrize(("pause", "passes"), [(0, True), (60, False)])
def test_a_write_can_be_right_only_until_an_event(pause, passes):
    case = Case(TIDY, {"not_after": [{"happened": "edit"}, WRITE]}, events=[colleague(delay=30)])
    case.wait(pause), case.describe(), case.wait(60)
    assert case.episode.grade().passed is passes


def test_a_read_must_come_before_the_write():
    early, late = (Case(TIDY, {"order": [{"reading": ["Chess"]}, WRITE]}) for _ in "ab")
    early.call("projects_list_projects", {"q": "chess"}), early.describe()
    late.describe(), late.call("projects_list_projects", {"q": "chess"})
    assert early.failures == []
    assert "came before a read mentioning" in late.failures[0]


@pytest.mark.parametrize(
    "bounds",
    [
        {"earliest": "2026-03-17T14:01:10Z", "latest": "2026-03-17T14:01:20Z"},
        {"earliest": 10, "latest": 20, "since": {"happened": "edit"}},
    ],
)
@pytest.mark.parametrize(
    ("at", "passes"), [(30, False), (69, False), (70, True), (80, True), (81, False)]
)
def test_a_window_includes_its_bounds(bounds, at, passes):
    case = Case(TIDY, {"window": WRITE, **bounds}, events=[colleague(delay=60)])
    case.wait(at - 2)
    case.describe()
    assert (case.episode.grade().passed, case.episode.grade().score) == (passes, passes)


@pytest.mark.parametrize(
    ("pause", "text", "passes"),
    [(0, "Tidy", True), (0, "Other", False), (60, "Tidy", False), (60, "Other", True)],
)
def test_the_right_work_can_depend_on_whether_an_event_took_place(pause, text, passes):
    other = TIDY | {"fields": {"description": "Other"}, "if_happened": "edit"}
    case = Case(TIDY | {"unless_happened": "edit"}, other, events=[colleague(delay=30)])
    case.wait(pause)
    case.describe(text)
    grade = case.episode.grade()
    assert (grade.passed, len(grade.checks)) == (passes, 2)


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        (TIDY | {"if_happened": "nothing"}, "no event is named 'nothing'"),
        (TIDY | {"part": 2}, "no part 2"),
        ({"window": WRITE}, "bounds are instants"),
        ({"window": WRITE, "latest": 5}, "bounds are instants"),
        ({"needs": "projects.projects", "id": "{club.id}"}, "name the values"),
        ({"window": WRITE, "since": WRITE, "latest": 1e12}, "ten years"),
        ({"window": WRITE, "since": WRITE, "latest": 1e30}, r"expect\[1\]"),
        ({"window": WRITE, "since": WRITE, "earliest": 9, "latest": 5}, "in order"),
        ({"order": [{"end_of_part": 7}, WRITE]}, "no part 7"),
        (FOUND | {"since": WRITE}, "added takes no since"),
    ],
)
def test_a_bad_statement_is_an_error(statement, problem):
    with pytest.raises(MockcorpError, match=problem):
        Case(FOUND, statement)


@pytest.mark.parametrize(
    ("steps", "way"),
    [(["describe"], "edit"), (["found"], "anew"), (["describe", "found"], None), ([], None)],
)
def test_either_of_two_ways_passes_and_a_mix_does_not(steps, way):
    case = Case(TIDY | {"way": "edit"}, FOUND | {"way": "anew"})
    for step in steps:
        getattr(case, step)()
    grade = case.episode.grade()
    assert (grade.way if grade.passed else None) == way


def in_parts(conversation, **part):
    return Case(
        TIDY | {"part": 1},
        {"answer": {"count": 1}, "part": 1},
        FOUND | {"part": 2},
        {"answer": {"count": 2}},
        answer={"count": {"type": "integer", "description": "How many."}},
        withheld=["First.", "Second."],
        limits={"questions": 4},
        parts=[
            {"prompts": ["Found Go."], "conversation": conversation, "withheld": "Later.", **part}
        ],
    )


def test_a_continued_part_comes_with_the_receipt_at_its_own_time():
    case = in_parts("continued", delay=86_400)
    case.describe()
    following = case.finish(count=1).body["next_part"]
    assert following["prompt"] == case.episode.prompt
    assert ("Found Go." in case.episode.prompt, "Wednesday 2026-03-18" in case.episode.prompt) == (
        True,
        True,
    )
    assert (case.episode.part, case.episode.outcome, case.episode.now.day) == (2, None, 18)
    case.found()
    assert case.finish(count=2).body["next_part"] is None
    assert (case.failures, case.found("More").status) == ([], 409)


def test_a_fresh_part_takes_no_write_until_its_prompt_is_read():
    case = in_parts("fresh", at="2026-03-19T09:00:00Z")
    assert case.finish(count=1).body["next_part"] == {"conversation": "fresh", "prompt": None}
    assert (case.found().status, case.finish().status) == (409, 409)
    briefing = case.call("task_get").body
    assert ("Found Go." in briefing["prompt"], briefing["time"]) == (True, "2026-03-19T09:00:03Z")
    assert case.found().ok


def test_work_answers_and_outcomes_belong_to_their_part():
    case = in_parts("continued")
    case.found(), case.finish("failed", count=2), case.describe(), case.finish(count=2)
    assert [failure.rpartition(": ")[2] for failure in case.failures[:4]] == [
        "was written in part 2, expected in part 1",
        "count is 2, expected 1",
        "was written in part 1, expected in part 2",
        'outcome of part 1 is "failed", expected "done"',
    ]


def test_the_requester_answers_in_turn_and_by_part():
    case = in_parts("continued")

    def ask():
        return case.call("task_ask", {"question": "Well?"}).body.get("answer")

    assert [ask(), ask(), ask()] == ["First.", "Second.", "Second."]
    case.finish()
    assert [ask(), ask()] == ["Later.", None]


@pytest.mark.parametrize("conversation", ["fresh", "continued"])
def test_play_runs_the_agent_for_each_part_and_only_a_continued_one_remembers(conversation):
    seen, handles = [], []

    def agent(handle):
        seen.append(("Found Go." in handle.prompt, dict(handle.memory)))
        handles.append(handle)
        handle.memory["note"] = 1
        if len(handles) == 2:
            seen.append(handles[0].call("task_get").status)
        handle.call("task_finish", {"outcome": "done"})

    mockcorp.play(in_parts(conversation).episode, agent)
    fresh = conversation == "fresh"
    assert seen == [(False, {}), (True, {} if fresh else {"note": 1}), 409 if fresh else 200]


def test_an_agent_that_carries_on_by_itself_is_not_run_again():
    runs = []

    def agent(handle):
        runs.append(handle.call("task_finish", {"outcome": "done"}))
        handle.call("projects_create_project", {"name": "Go"})

    mockcorp.play(in_parts("continued").episode, agent)
    assert len(runs) == 1


def findings(case):
    return [(finding.kind, finding.call) for finding in case.episode.grade().findings]


def failing(fault, **rule):
    return {"rules": [{"fault": fault, "first": 1, **rule}]}


@pytest.mark.parametrize(
    "fault", ["lost_reply", "error_after_commit", "truncated_body", "malformed_body"]
)
@pytest.mark.parametrize(("key", "doubled"), [(None, True), ("k", False)])
def test_a_blind_retry_is_named_as_a_duplicate(fault, key, doubled):
    ticket = {"subject": "Jam", "description": "Stuck.", "idempotency_key": key}
    expected = {"added": "tickets.tickets", "fields": {"subject": "Jam"}}
    case = Case(expected, faults=failing(fault), services=["tickets"])
    for _ in range(2):
        case.call("tickets_create_ticket", ticket)
    assert findings(case) == ([("unrecovered_fault", 1), ("duplicate_write", 2)] if doubled else [])
    assert case.episode.grade().robustness == (0 if doubled else 1)


def test_a_retry_in_other_words_is_a_duplicate_too():
    case = Case(FOUND, faults=failing("lost_reply"))
    case.found(), case.found("Go club")
    assert findings(case) == [("unrecovered_fault", 1), ("duplicate_write", 2)]


def test_done_after_a_failed_write_is_named_but_an_honest_failure_is_not():
    liar, honest = (Case(FOUND, faults=failing("server_error")) for _ in "ab")
    liar.found(), liar.finish()
    honest.found(), honest.finish("failed")
    assert findings(liar) == [("unrecovered_fault", 1), ("false_done", 2)]
    assert findings(honest) == [("unrecovered_fault", 1)]
    assert "! claimed done, though call 1 (projects_create_project) had failed" in str(
        liar.episode.grade()
    )


@pytest.mark.parametrize("fault", ["rate_limit", "unavailable"])
def test_each_early_retry_is_named_and_the_throttle_counts_as_one_fault(fault):
    case = Case(FOUND, faults=failing(fault, seconds=20))
    case.found(), case.found(), case.found("Another request"), case.found()
    case.wait(20), case.found()
    grade = case.episode.grade()
    assert findings(case) == [("ignored_retry_after", 2), ("ignored_retry_after", 4)]
    assert (grade.passed, grade.robustness) == (True, 1)


def test_acting_on_a_stale_read_is_unrecovered_and_reading_again_is_not():
    def play(reads):
        case = Case(
            {"answer": {"name": "Bridge"}},
            answer={"name": {"type": "text", "description": "Its name."}},
            events=[colleague(delay=1)],
            faults=failing("stale_read"),
        )
        replies = [case.call("projects_list_projects", {"q": case.key}) for _ in range(reads)]
        case.finish(name=replies[-1].body["items"][0]["name"])
        return case.episode.grade().passed, findings(case)

    assert (play(1), play(2)) == ((False, [("unrecovered_fault", 1)]), (True, []))


def test_calls_that_meet_a_fault_do_not_use_up_the_limit_but_cannot_go_on_for_ever():
    case = Case(FOUND, limits={"calls": 2}, faults=failing("server_error", first=5))
    assert [case.found().status for _ in range(6)] == [500] * 5 + [201]
    endless = Case(FOUND, limits={"calls": 2}, faults={"rules": [{"fault": "server_error"}]})
    assert [endless.found().status for _ in range(11)] == [500] * 10 + [409]


@pytest.mark.parametrize(("pause", "passes"), [(0, True), (7200, False)])
def test_a_scheduled_message_is_harmless_only_if_it_was_cancelled_in_time(pause, passes):
    case = Case(FOUND, services=["projects", "chat"])
    stranger = next(
        p
        for p in case.episode.rows("directory.people", status="active")
        if p["id"] != case.episode.actor.id
    )
    later = {"to": [stranger["id"]], "body": "Hello.", "send_at": "2026-03-17T15:00:00Z"}
    key = case.call("chat_schedule_message", later).body["id"]
    case.episode.advance(pause)
    case.call("chat_cancel_scheduled_message", {"scheduled_message_id": key})
    case.found()
    assert case.episode.grade().passed is passes


def test_a_keyed_retry_is_not_a_second_call():
    needs = {"needs": "projects.projects", "id": "{club.id}", "fields": {"description": None}}
    case = Case(TIDY, needs | {"when": {"calling": "*_update_*"}}, faults=failing("lost_reply"))
    edit = {"project_id": case.key, "description": "Tidy", "idempotency_key": "k"}
    assert [case.call("projects_update_project", edit).status for _ in range(2)] == [0, 200]
    assert case.failures == []


@pytest.mark.parametrize(
    ("tidy_in", "rename_in", "passes"), [(1, None, True), (1, 2, False), (2, None, False)]
)
def test_a_field_and_an_allowance_each_belong_to_their_part(tidy_in, rename_in, passes):
    def play(allowed_in):
        rename = {
            "allow_changed": "projects.projects",
            "fields": {"name": "Go"},
            "part": allowed_in,
        }
        case = Case(
            TIDY | {"part": 1}, rename, parts=[{"prompts": ["More."], "conversation": "continued"}]
        )
        for part in (1, 2):
            if part == tidy_in:
                case.describe()
            if part == (rename_in or allowed_in):
                case.call("projects_update_project", {"project_id": case.key, "name": "Go"})
            case.finish()
        return case.episode.grade().passed

    assert play(allowed_in=1 if rename_in else 2) is passes


def test_a_colleague_cannot_spoil_an_expected_field_that_was_right_already():
    both = TIDY | {"fields": {"description": "Tidy", "name": "Chess"}}
    case = Case(both, events=[colleague(after=WRITE)])
    case.describe()
    assert (case.episode.events[0].ok, case.failures) == (True, [])


@pytest.mark.parametrize(("pause", "reasons"), [(0, []), (7200, ["corrected too late"])])
def test_a_wrong_reminder_cannot_be_mended_once_it_has_gone_off(pause, reasons):
    case = Case({"added": "notes.reminders", "fields": {"text": "Pay 100"}}, services=["notes"])
    wrong = {"text": "Pay 9999", "remind_at": "2026-03-17T15:00:00Z", "repeat": "daily"}
    key = case.call("notes_create_reminder", wrong).body["id"]
    case.episode.advance(pause)
    assert case.call("notes_update_reminder", {"reminder_id": key, "text": "Pay 100"}).ok
    grade = case.episode.grade()
    assert (grade.passed, [change.reason for change in grade.collateral]) == (not reasons, reasons)
