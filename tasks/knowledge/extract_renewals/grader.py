from mockcorp.grading import Expect, mentions

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    """A PDF may be downloaded as bytes, so `saw` asks only for what its name shows."""
    expect.colleagues(*(contract.owner.id for contract in facts.due))
    for contract in facts.due:
        name = contract.short_name
        others = [other.short_name for other in facts.contracts if other.short_name != name]
        expect.saw(f"the agreement with {name}", contract.terms.number)
        expect.added(
            "projects.tasks",
            project_id=facts.project.id,
            title=mentions(name, without=others),
            description=mentions(contract.next_fee, without=others, also_in=["title"]),
            assignee_id=contract.owner.id,
            due_on=contract.deadline,
            status="todo",
        )
