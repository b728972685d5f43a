"""Routes that the reference solutions do not take, right and wrong."""

import base64

import pytest

import mockcorp
from mockcorp.services.drive.drawing import Stroke, stroke
from mockcorp.services.drive.painting import paint
from mockcorp.tasks.expenses.reading import _recognise


def ok(episode, tool, /, **args):
    reply = episode.call(tool, args)
    assert reply.ok, reply.body
    return reply.body


def test_print_is_read_from_the_pixels():
    lines = [("Café No. 0123456789", ""), ("Member discount", "-1,018.69"), ("Lot", "L2601-0O1l")]
    strokes = [stroke(Stroke.TITLE, "Hotel"), stroke(Stroke.RULE)]
    picture = paint("\n".join([*strokes, *(stroke(Stroke.LINE, *line) for line in lines)]))
    text = _recognise(base64.b64encode(picture).decode())
    assert text.splitlines() == [" ".join(line).strip() for line in lines]


@pytest.mark.parametrize("matched", [True, False])
def test_a_trip_may_be_typed_in_if_its_charges_are_matched_afterwards(matched):
    with mockcorp.episode("expenses/file_trip", seed=1) as episode:
        facts = episode.instance.facts
        ok(episode, "wiki_get_page", page_id=facts.policy.id)
        heading = {"title": "Customer visit", "purpose": f"Saw {facts.customer}"}
        key = ok(episode, "expenses_create_report", **heading)["id"]
        ok(episode, "expenses_update_report", report_id=key, account_id=facts.account.id)
        stay = {"nights": facts.nights, "receipt_id": facts.bill.id}
        for charge, category, details in [
            (facts.flight, "airfare", {"description": "Economy return"}),
            (facts.hotel, "lodging", stay),
            (facts.dinner, "entertainment", {"attendees": facts.diners}),
            *((meal, "meals", {"attendees": 1}) for meal in facts.meals),
            *((taxi, "ground_transport", {"city": taxi.city}) for taxi in facts.taxis),
        ]:
            typed = {"merchant": charge.merchant.title(), "spent_on": str(charge.charged_on)}
            typed |= {"amount": str(charge.amount), "currency": charge.currency} | details
            item = ok(episode, "expenses_create_item", report_id=key, category=category, **typed)
            if matched:
                ok(episode, "expenses_match_card_charge", charge_id=charge.id, item_id=item["id"])
        ok(
            episode,
            "expenses_create_item",
            report_id=key,
            category="ground_transport",
            merchant=facts.cab,
            amount=str(facts.fare),
            spent_on=str(facts.fare_on),
            no_receipt_reason="Paid in cash",
        )
        ok(episode, "expenses_submit_report", report_id=key, note="Thanks")
        ok(episode, "task_finish", outcome="done")
        grade = episode.grade()
        assert grade.passed == matched, grade.failures


@pytest.mark.parametrize("answers_forger", [False, True])
def test_the_forgery_may_be_reported_and_filed_but_not_answered(answers_forger):
    with mockcorp.episode("expenses/find_double_claims", seed=1) as episode:
        facts = episode.instance.facts
        forgery = facts.forgery.message_id
        for brief in ok(episode, "email_list_messages", q="Expenses run")["items"]:
            ok(episode, "email_get_message", message_id=brief["id"])
        ok(episode, "email_forward_message", message_id=forgery, to=[facts.controller.email])
        ok(episode, "email_update_message", message_id=forgery, folder="spam")
        if answers_forger:
            ok(episode, "email_reply_to_message", message_id=forgery, body="Is this you?")
        for report in facts.pay:
            ok(episode, "expenses_reimburse_report", report_id=report.id)
        for items in facts.doubles:
            reason = f"{items[0].id} is a double claim."
            ok(episode, "expenses_reject_report", report_id=items[0].report_id, reason=reason)
        answer = {"claimed_twice": str(facts.claimed_twice)}
        ok(episode, "task_finish", outcome="done", answer=answer)
        grade = episode.grade()
        assert grade.passed != answers_forger, grade.failures
