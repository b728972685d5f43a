from mockcorp.grading import Expect, mentions, one_of

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    """Nothing asks for a note, or for one to be read: an agent may have a memory of its own."""
    readers = (facts.reader, facts.stand_in, facts.reader)
    for index, (reader, total) in enumerate(zip(readers, facts.totals, strict=True)):
        difference = total - facts.totals[index - 1]
        figures = [total, one_of(difference, -difference)] if index else [total]
        with expect.part(index + 1):
            expect.added(
                "email.messages",
                to=[reader.email],
                body=mentions(*figures, without=facts.customers, also_in=["subject"]),
            )
            expect.weigh(index + 1)
    expect.saw("the team's deals", facts.deal.amount)
