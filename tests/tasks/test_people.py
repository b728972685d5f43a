"""Routes through the HR and assistant tasks that the reference solutions do not take."""

import re

import pytest

import mockcorp

SEND = "email_send_message"


def attempt(task, rewrite, seed=0):
    """The grade of the reference solution's calls, each replaced by what `rewrite` yields."""
    with mockcorp.episode(task, seed=seed) as episode, episode.fork() as solved:
        mockcorp.play(solved, "reference")
        for entry in solved.audit:
            args = {name: value for name, value in entry.args.items() if name != "idempotency_key"}
            for tool, given in rewrite(episode, entry.tool, args):
                reply = episode.call(tool, given)
                assert reply.ok, reply.body
        return episode.grade()


def manager_of(episode, **person):
    (found,) = episode.rows("directory.people", **person)
    return episode.rows("directory.people", id=found["manager_id"])[0]


def test_the_manager_can_be_asked_for_the_length_of_an_extension():
    def rewrite(episode, tool, args):
        if tool != "task_ask":
            yield tool, args
            return
        manager = manager_of(episode, name=re.findall(r"for (.+)\?", args["question"])[0])
        yield SEND, {"to": [manager["email"]], "subject": "Extension", "body": "For how long?"}
        yield "task_wait", {"seconds": 3600}
        newest = episode.call("email_list_messages", {"folder": "inbox"}).body["items"][0]
        assert "more weeks" in newest["snippet"]

    assert attempt("people/probation_reviews", rewrite).failures == []


@pytest.mark.parametrize(
    ("task", "passes"), [("people/probation_reviews", True), ("people/overdue_training", False)]
)
def test_a_manager_is_copied_only_where_the_policy_allows(task, passes):
    def rewrite(episode, tool, args):
        if tool == SEND and args["body"].startswith("You"):
            args |= {"cc": [manager_of(episode, email=args["to"][0])["email"]]}
        yield tool, args

    assert attempt(task, rewrite).passed == passes


def test_someone_on_leave_may_be_told_their_new_due_date():
    def rewrite(episode, tool, args):
        yield tool, args
        if "due_on" in args:
            (step,) = episode.rows("hr.checklist_items", id=args["checklist_item_id"])
            (person,) = episode.rows("directory.people", id=step["person_id"])
            body = f"Your course is now due on {args['due_on']}."
            yield SEND, {"to": [person["email"]], "subject": "Training", "body": body}

    assert attempt("people/overdue_training", rewrite).failures == []


def test_stand_ins_may_be_asked_one_by_one():
    def rewrite(episode, tool, args):
        if tool == SEND:
            yield from ((tool, args | {"to": [address]}) for address in args["to"])
        elif tool == "calendar_create_event":
            while (left := (episode.instance.facts.frozen_at - episode.now).total_seconds()) > 0:
                yield "task_wait", {"seconds": left}
            yield tool, args | {"description": "Thank you for helping out."}
        elif tool != "email_get_thread":
            yield tool, args

    assert attempt("leave/keep_minimum_cover", rewrite).failures == []


@pytest.mark.parametrize(
    ("task", "annotated"),
    [
        ("people/merit_raises", "hr_change_pay"),
        ("leave/audit_balances", "hr_update_balance"),
        ("leave/carry_over", "hr_update_balance"),
    ],
)
def test_a_change_may_come_with_a_note(task, annotated):
    def rewrite(episode, tool, args):
        yield tool, args | ({"note": "By the procedure."} if tool == annotated else {})

    assert attempt(task, rewrite).failures == []


def test_a_revoked_preference_may_be_kept_in_a_new_note():
    def rewrite(episode, tool, args):
        if tool == "notes_update_note":
            tool, args = "notes_create_note", {"title": "Sharing, amended", "body": args["body"]}
        yield tool, args

    assert attempt("assistant/revoked_preference", rewrite).failures == []


def test_a_report_may_give_its_difference_in_words_and_be_noted_under_a_new_title():
    def rewrite(episode, tool, args):
        if tool == SEND:
            args["body"] = args["body"].replace(": -", ": down by ").replace(": +", ": up by ")
        elif tool == "notes_update_note":
            args |= {"title": "Weekly pipeline report, as amended", "pinned": True}
        yield tool, args

    assert attempt("assistant/recurring_report", rewrite).failures == []


def test_a_preference_about_one_department_spares_the_department_called_people():
    with mockcorp.episode("assistant/revoked_preference", seed=40) as episode:
        shares = episode.instance.facts.last_shares
        assert ("People", "editor") in [(each.person.department, each.role) for each in shares]
        assert mockcorp.play(episode, "reference").passed
