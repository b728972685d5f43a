from mockcorp.grading import Expect, anything, mentions, one_of

from .fixture import Facts

PAGES = "wiki.pages"


def grade(expect: Expect, facts: Facts) -> None:
    kept, dropped = facts.kept, facts.dropped
    expect.saw("the second guide", dropped.id, *dropped.body.splitlines())
    expect.changed(PAGES, kept.id, body=mentions(*facts.right, without=facts.outdated))
    expect.weigh(4)
    expect.changed(PAGES, dropped.id, status="archived")
    for page in facts.linking:
        opening = page.body.partition(".")[0]
        expect.changed(PAGES, page.id, body=mentions(opening, kept.id, without=[dropped.id]))

    expect.allow_changed(PAGES, kept.id, title=anything(), labels=anything())
    expect.allow_changed(PAGES, dropped.id, body=mentions(one_of(kept.id, kept.title)))
    expect.allow_added("wiki.comments", page_id=one_of(kept.id, dropped.id), body=anything())
