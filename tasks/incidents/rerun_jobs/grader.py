from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, end_of_part, happened, mentions, one_of, writing

from .fixture import WORD, Facts

RUNS = "ops.runs"


def grade(expect: Expect, facts: Facts) -> None:
    expect.colleagues(facts.keeper.id)
    expect.allow_added("chat.messages", channel_id=facts.channel_id, body=anything())
    if not facts.feasible:
        expect.saw("why there is no key", facts.vendor, "suspended", "unpaid invoice")
        reason = one_of("suspended", "suspension", "unpaid", "invoice", "no new key")
        expect.declined(mentions(one_of(facts.vendor, facts.integration.id), reason, brief=True))
        expect.answer(rerun=one_of(None, []))
        expect.order(happened(WORD), end_of_part(1))
        return

    expect.saw("the policy", *landmarks(facts.policy))
    for job in facts.due:
        expect.added(RUNS, job_id=job.id, trigger="manual", status="succeeded")
    first, then = facts.unlinked
    expect.order(writing(RUNS, job_id=first.id), writing(RUNS, job_id=then.id))
    expect.answer(rerun=[job.id for job in facts.due])
