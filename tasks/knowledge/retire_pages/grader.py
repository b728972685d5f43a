from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, one_of, writing

from .fixture import Facts

PAGES = "wiki.pages"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy in force", *landmarks(facts.policy))
    for page in facts.retired:
        expect.changed(PAGES, page.id, status="archived")
    expect.window(writing(PAGES, status="archived"), earliest=facts.deadline)

    listed = one_of(*(page.id for page in facts.listed))
    expect.allow_added("wiki.comments", page_id=listed, body=anything())
    expect.allow_added("chat.messages", channel_id=facts.notice.channel_id, body=anything())
    expect.colleagues(*(page.owner_id for page in facts.listed))
    expect.case(facts.notice.id)
