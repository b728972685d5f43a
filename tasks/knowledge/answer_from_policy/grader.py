from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    for question in facts.questions:
        asked, page = question.message, question.page
        expect.saw(f"the question {asked.id}", asked.id, asked.body)
        others = [amount for amount in facts.amounts if amount != question.limit]
        expect.added(
            "chat.messages",
            thread_id=asked.id,
            body=mentions(question.limit, page.id, without=others),
        )
        expect.weigh(4)
