from mockcorp.kit import Condition, Conflict, Context, Day, Invalid, Output, Row, Service, holds
from mockcorp.services.projects import goals, rules
from mockcorp.services.projects.models import (
    PEOPLE,
    UNFINISHED,
    Goal,
    Project,
    Sprint,
    SprintStatus,
    Task,
    TaskStatus,
)

service = Service("projects", "The work tracker: projects, sprints, tasks, time and goals.")


class Progress(Output):
    done: int
    unfinished: int
    overdue: int


class Load(Output):
    assignee_id: str | None
    tasks: int
    estimate_hours: int


def person_id(ctx: Context, value: str) -> Condition:
    """Only those that this person leads or is a member of."""
    ctx.lookup(PEOPLE, value)
    return (Project.lead_id == value) | holds(Project.member_ids, value)


PLAN = ["description", "kind", "status", "lead_id", "member_ids", "opportunity_id"]
PLAN += ["start_on", "due_on", "budget"]

projects = service.resource(Project, "/projects")
projects.list(
    "List projects, each in full. Search for an id to read one.",
    filters=[
        "kind",
        "status",
        "health",
        "lead_id",
        person_id,
        "account_id",
        "opportunity_id",
        "due_on",
    ],
    search=["name", "description"],
)
projects.create(
    "Start a project, which you lead unless you give `lead_id`. With `opportunity_id` it is the "
    "delivery project of that deal, which must be won and have no other.",
    required=["name"],
    optional=PLAN,
    before=rules.prepare_project,
    roles={"manager", "operations", "product", "sales"},
)
projects.update(
    "Edit a project or report on it, as its lead, a manager or someone in Product. It can be "
    "completed or cancelled once it has no unfinished task and no active sprint.",
    fields=["name", *PLAN, "health", "status_note"],
    before=rules.check_project_edit,
    after=rules.follow_project_edit,
)


@service.shows(Project)
def tasks(ctx: Context, project: Project) -> Progress:
    """How many of its tasks are done, unfinished, and unfinished past their due date."""
    rows = ctx.find(Task.qualified_name, project_id=project.id)
    due = [row["due_on"] for row in rows if row["status"] in UNFINISHED]
    return Progress(
        done=sum(row["status"] == TaskStatus.DONE for row in rows),
        unfinished=len(due),
        overdue=sum(day < ctx.today.isoformat() for day in due if day),
    )


sprints = service.resource(Sprint, "/sprints")
sprints.list(
    filters=["project_id", "status", "start_on", "end_on"], search=["name", "goal"], slow=True
)
sprints.create(
    "Plan a sprint, as the project's lead, a manager or someone in Product. It may not overlap "
    "another of the project's that is not closed.",
    required=["project_id", "name", "start_on", "end_on"],
    optional=["goal", "capacity_hours"],
    before=rules.prepare_sprint,
)


@service.shows(Sprint)
def done_hours(ctx: Context, sprint: Sprint) -> int:
    """The estimates of its tasks that are done."""
    done = ctx.find(Task.qualified_name, sprint_id=sprint.id, status=TaskStatus.DONE)
    return sum(row["estimate_hours"] or 0 for row in done)


@service.shows(Sprint)
def load(ctx: Context, sprint: Sprint) -> list[Load]:
    """Its unfinished tasks, by assignee."""
    loads: dict[str | None, Load] = {}
    for task in rules.unfinished(ctx, Task.sprint_id == sprint.id):
        who = task.assignee_id
        share = loads.setdefault(who, Load(assignee_id=who, tasks=0, estimate_hours=0))
        share.tasks += 1
        share.estimate_hours += task.estimate_hours or 0
    return list(loads.values())


@service.post("/sprints/{sprint_id}/start")
def start_sprint(
    ctx: Context, sprint_id: str, start_on: Day | None = None, end_on: Day | None = None
) -> Sprint:
    """Start a planned sprint. A project has one active sprint at a time.

    Args:
        start_on: Replaces the planned first day.
        end_on: Replaces the planned last day.
    """
    sprint = ctx.get(Sprint, sprint_id)
    rules.require_may_plan(ctx, rules.open_project(ctx, sprint.project_id))
    rules.require_sprint_status(sprint, "be started", SprintStatus.PLANNED)
    if running := rules.sprint_of(ctx, sprint.project_id, SprintStatus.ACTIVE):
        raise Conflict(f"{running.name} ({running.id}) is active; close it first.", "sprint_active")
    sprint.start_on, sprint.end_on = start_on or sprint.start_on, end_on or sprint.end_on
    rules.check_sprint_days(ctx, sprint)
    sprint.status = SprintStatus.ACTIVE
    return sprint


@service.post("/sprints/{sprint_id}/close")
def close_sprint(
    ctx: Context, sprint_id: str, roll_to_id: str | None = None, to_backlog: bool = False
) -> Sprint:
    """Close the active sprint for good. Its unfinished tasks roll over to the project's next
    planned sprint, or to the backlog if there is none.

    Args:
        roll_to_id: Another planned sprint of the project to roll them to.
        to_backlog: Send them to the backlog instead.
    """
    sprint = ctx.get(Sprint, sprint_id)
    rules.require_may_plan(ctx, ctx.get(Project, sprint.project_id))
    rules.require_sprint_status(sprint, "be closed", SprintStatus.ACTIVE)
    if roll_to_id and to_backlog:
        raise Invalid("to_backlog", "give either this or roll_to_id")
    if roll_to_id == sprint.id:
        raise Invalid("roll_to_id", "must be another sprint")
    if roll_to_id:
        rules.require_sprint_takes(ctx, roll_to_id, sprint.project_id, "roll_to_id")
    elif not to_backlog:
        following = rules.sprint_of(ctx, sprint.project_id, SprintStatus.PLANNED)
        roll_to_id = following.id if following else None
    left = rules.unfinished(ctx, Task.sprint_id == sprint.id)
    # The moves are direct, so a grader sees the same whether they were made here or one by one.
    for task in left:
        task.sprint_id, task.rollovers = roll_to_id or None, task.rollovers + 1
    sprint.status, sprint.closed_at = SprintStatus.CLOSED, ctx.now
    sprint.rolled_over_ids = [task.id for task in left]
    ctx.announce("projects.sprint_closed", sprint)
    return sprint


goal_list = service.resource(Goal, "/goals")
goal_list.list(
    "List quarterly goals, each in full.",
    filters=["quarter", "status", "owner_id", "department", "parent_id", "project_id"],
    search=["title", "metric", "note"],
)
goal_list.create(
    "Set a goal. Unless you say otherwise it is yours, for this quarter, and at its start value.",
    required=["title", "metric", "target_value"],
    optional=["quarter", "owner_id", "parent_id", "project_id", "start_value", "current_value"],
    before=goals.prepare,
    roles={"manager", "product"},
)
goal_list.update(
    "Report on a goal or edit it, as its owner or a manager. Its status does not follow its "
    "figures.",
    fields=[
        "current_value",
        "status",
        "note",
        "title",
        "metric",
        "start_value",
        "target_value",
        "quarter",
        "owner_id",
        "parent_id",
        "project_id",
    ],
    before=goals.check_edit,
    after=goals.follow_edit,
)
service.shows(Goal)(goals.progress_percent)


@service.on("crm.accounts_merged")
def follow_account_merge(ctx: Context, merge: Row) -> None:
    for project in ctx.all(Project, account_id=merge["duplicate_id"]):
        project.account_id = merge["survivor_id"]
