from mockcorp.worlds import checking


def test_an_invariant_that_crashes_is_a_problem_and_the_others_still_run(company, monkeypatch):
    found = {"a.broken": lambda _: [1 / 0], "b.sound": lambda _: []}
    monkeypatch.setattr(checking, "invariants", lambda: found)
    broken, sound = checking.check(checking.company_of(company.episode.world))
    assert broken.problems == ["the check crashed: ZeroDivisionError: division by zero"]
    assert sound.problems == []
