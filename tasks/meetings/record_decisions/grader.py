from mockcorp.grading import Expect, mentions

from .fixture import Facts

PAGES = "wiki.pages"


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the transcript", facts.transcript.id, *(motion.thing for motion in facts.motions))
    expect.colleagues(*(person.id for person in facts.people))
    for motion in facts.motions:
        if not motion.decided:
            continue
        others = [other for other in facts.motions if other is not motion]
        wrong = [motion.rival, *(fact for other in others for fact in (other.thing, other.amount))]
        replaced = [motion.earlier.id] if motion.earlier else []
        expect.added(
            PAGES,
            space_id=facts.space.id,
            kind="notes",
            status="published",
            title=mentions(motion.thing, without=wrong),
            body=mentions(motion.amount, facts.held, *replaced, without=wrong, also_in=["title"]),
        )
        for page_id in replaced:
            expect.changed(PAGES, page_id, status="archived")
