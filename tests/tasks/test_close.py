"""Other ways to write the solutions' journal entries."""

import mockcorp

ACCRUE, REVALUE = "close/accrue_unbilled_receipts", "close/revalue_foreign_balances"
POST, REVERSE = "finance_post_journal_entry", "finance_reverse_journal_entry"


def solved(task, seed):
    with mockcorp.episode(task, seed=seed) as episode:
        mockcorp.play(episode, "reference")
        return [(entry.tool, dict(entry.args)) for entry in episode.audit]


def passes(task, seed, rewrite):
    with mockcorp.episode(task, seed=seed) as episode:
        for tool, args in solved(task, seed):
            reply = episode.call(*rewrite(episode, tool, args))
            assert reply.ok, reply.body
        return episode.grade().passed


def with_lines(change):
    return lambda _, tool, args: (
        tool,
        args | {"lines": change(*args["lines"])} if tool == POST else args,
    )


def test_an_accrual_may_name_the_department_on_both_lines_in_either_order():
    both = with_lines(lambda debit, credit: [credit | {"department": debit["department"]}, debit])
    assert passes(ACCRUE, 0, both)


def test_an_accrual_that_counts_against_no_budget_fails():
    bare = with_lines(lambda debit, credit: [debit | {"department": None}, credit])
    assert not passes(ACCRUE, 0, bare)


def test_a_wrong_revaluation_may_be_reversed_by_keying_its_opposite():
    def by_hand(episode, tool, args):
        if tool != REVERSE:
            return tool, args
        (entry,) = episode.rows("finance.journal_entries", id=args["entry_id"])
        lines = [
            item | {"debit": item["credit"], "credit": item["debit"]} for item in entry["lines"]
        ]
        return POST, {"memo": "Undo", "posted_on": args["posted_on"], "lines": lines}

    seed = next(n for n in range(10) if REVERSE in dict(solved(REVALUE, n)))
    assert passes(REVALUE, seed, by_hand)
