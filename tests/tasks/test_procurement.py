"""Routes that the reference solutions do not take, right and wrong."""

import pytest

import mockcorp


def ok(episode, tool, /, **args):
    reply = episode.call(tool, args)
    assert reply.ok, reply.body
    return reply.body


def recall(every_lot):
    for seed in range(20):
        episode = mockcorp.episode("procurement/handle_recall", seed=seed)
        if episode.instance.facts.every_lot == every_lot:
            return episode
        episode.close()
    raise AssertionError("no such seed")


@pytest.mark.parametrize("every_lot", [True, False])
def test_whole_shelves_may_go_to_quarantine_only_when_every_lot_is_recalled(every_lot):
    with recall(every_lot) as episode:
        facts = episode.instance.facts
        part, host = {"product_id": facts.part.id}, facts.supplier.email.partition("@")[2]
        ok(episode, "web_fetch", url=f"https://{host}/recalls/{facts.notice.lower()}")
        for stock in ok(episode, "inventory_list_stock", **part)["items"]:
            if stock["site_id"] != facts.quarantine.id:
                route = {"from_site_id": stock["site_id"], "to_site_id": facts.quarantine.id}
                ok(episode, "inventory_transfer_stock", **part, **route, quantity=stock["on_hand"])
        if every_lot:
            ok(episode, "inventory_update_product", **part, status="recalled", note=facts.notice)
        answers = [
            {"name": "with_customers", "value": f"{facts.with_customers.total()}.00"},
            {"name": "held", "value": str(facts.held)},
            {"name": "notice", "value": facts.notice.lower()},
        ]
        ok(episode, "web_submit_form", form_id=facts.form.id, answers=answers)
        ok(episode, "task_finish", outcome="done", answer={"customers": [*facts.with_customers]})
        grade = episode.grade()
        assert grade.passed == every_lot, grade.failures
