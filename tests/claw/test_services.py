"""Each route and each oddity, with the clock at 2026-03-26T12:00:00Z."""

import socket

import pytest

STAMP = "2026-03-26T12:00:00.000000+00:00"


def mail(key, date="2026-03-25T08:00:00Z", **more):
    return {"message_id": key, "date": date, **more}


def event(key, start, **more):
    return {"event_id": key, "start_time": start, **more}


@pytest.mark.parametrize(
    ("service", "path", "given", "added"),
    [
        (
            "gmail",
            "/gmail/messages/get",
            {"message_id": "k", "labels": None},
            {"labels": [], "thread_id": "k", "subject": "", "from": "", "to": "", "body": ""}
            | {"date": "2026-03-26T12:00:00Z", "is_read": False},
        ),
        (
            "calendar",
            "/calendar/events/get",
            {"id": "k", "start_date": "2026-03-27T09:00:00Z"},
            {"event_id": "k", "title": "k", "location": "", "attendees": [], "description": ""}
            | {"organizer": "", "recurring": False}
            | dict.fromkeys(("start_time", "end_time"), "2026-03-27T09:00:00Z"),
        ),
        (
            "calendar",
            "/calendar/events/get",
            {"id": "k", "subject": "Tea", "end_date": "late", "location": None},
            {"event_id": "k", "title": "Tea", "attendees": [], "description": "", "organizer": ""}
            | {"start_time": "", "end_time": "late", "recurring": False},
        ),
        (
            "todo",
            "/todo/tasks/get",
            {"id": "k"},
            {"task_id": "k", "title": "", "description": "", "due_date": "", "assignee": ""}
            | {"status": "pending", "priority": "medium", "tags": [], "created_at": STAMP},
        ),
        ("finance", "/finance/transactions/get", {"transaction_id": "k"}, {}),
        (
            "notes",
            "/notes/get",
            {"document_id": "k"},
            {"note_id": "k", "title": "", "content": "", "tags": [], "participants": []}
            | {"created_at": STAMP, "duration_minutes": 0},
        ),
        (
            "helpdesk",
            "/helpdesk/tickets/get",
            {"ticket_id": "k", "title": ""},
            {"title": "k", "subject": "k", "description": "", "assignee": "", "status": "open"}
            | {"priority": "medium", "reporter": "unknown@company.com", "category": "general"}
            | {"department": "general", "comments": [], "created_at": STAMP, "updated_at": STAMP},
        ),
        (
            "crm",
            "/crm/customers/get",
            {"customer_id": "k"},
            {"name": "k", "company": "k", "contact_person": "k", "contact_email": "None"}
            | {"status": "active", "tier": "standard", "industry": "", "annual_revenue": 0}
            | {"tasks": []},
        ),
    ],
)
def test_a_record_keeps_its_own_fields_and_gains_the_usual_ones(host, service, path, given, added):
    given = given | {"one-off": {"深": [1.5, None, True]}}
    key = next(name for name in given | added if name.endswith("_id") and name != "document_id")
    call = host(**{service: [given]})
    assert call(path, **{key: "k"}) == given | added


@pytest.mark.parametrize(
    ("path", "body", "noun"),
    [
        ("/gmail/messages/get", {"message_id": "x"}, "Message"),
        ("/calendar/events/get", {"event_id": "x"}, "Event"),
        ("/calendar/events/delete", {"event_id": "x"}, "Event"),
        ("/todo/tasks/get", {"task_id": "x"}, "Task"),
        ("/todo/tasks/update", {"task_id": "x"}, "Task"),
        ("/todo/tasks/delete", {"task_id": "x"}, "Task"),
        ("/finance/transactions/get", {"transaction_id": "x"}, "Transaction"),
        ("/notes/get", {"note_id": "x"}, "Note"),
        ("/helpdesk/tickets/get", {"ticket_id": "x"}, "Ticket"),
        ("/helpdesk/tickets/update", {"ticket_id": "x"}, "Ticket"),
        ("/helpdesk/tickets/close", {"ticket_id": "x", "resolution": ""}, "Ticket"),
        ("/crm/customers/get", {"customer_id": "x"}, "Customer"),
    ],
)
def test_an_unknown_id_is_a_200_that_is_logged_but_in_no_list(host, path, body, noun):
    service = path.split("/")[1]
    call = host(**{service: []})
    assert call(path, **body) == {"error": f"{noun} x not found"}
    audit = call.audit(service)
    assert [entry["endpoint"] for entry in audit.pop("calls")] == [path]
    assert not any(audit.values())


LETTER = {"to": "a", "subject": "b", "body": "c"}


@pytest.mark.parametrize(
    ("path", "body", "defaults", "status", "key", "listed"),
    [
        ("/gmail/send", LETTER, {}, "sent", "message", "sent_messages"),
        (
            "/gmail/drafts/save",
            LETTER,
            {"reply_to_message_id": None},
            "draft_saved",
            "draft",
            "drafts",
        ),
        (
            "/finance/report/submit",
            {"title": "a", "transactions": ["none"], "total_amount": 1.5},
            {},
            "submitted",
            "report",
            "submitted_reports",
        ),
        ("/notes/share", {"note_id": "none", "recipients": []}, {}, "shared", "record", "shared"),
        (
            "/crm/export",
            {"title": "a", "customer_ids": ["none", 7], "summary": "b"},
            {},
            "exported",
            "report",
            "exported_reports",
        ),
        (
            "/web/notify",
            {"channel": "a", "message": "b"},
            {"recipients": []},
            "sent",
            "record",
            "notifications",
        ),
    ],
)
def test_some_writes_are_only_listed(host, path, body, defaults, status, key, listed):
    service = path.split("/")[1]
    call, made = host(**{service: []}), body | defaults | {"timestamp": STAMP}
    reply = {"status": status, key: made}
    assert call(path, **body, unknown=1) == reply
    audit = call.audit(service)
    assert audit[listed] == [made]
    bodies = {"request_body": body | defaults, "response_body": reply}
    assert audit["calls"] == [{"endpoint": path, **bodies, "timestamp": STAMP}]
    assert [(c.table, c.kind) for c in call.episode.diff()] == [(f"{service}.{listed}", "added")]


@pytest.mark.parametrize(
    ("service", "lists"),
    [
        ("gmail", "sent_messages drafts"),
        ("calendar", "deleted created_events"),
        ("todo", "deleted updated_tasks"),
        ("finance", "submitted_reports"),
        ("notes", "shared"),
        ("helpdesk", "closed updated_tickets"),
        ("crm", "exported_reports created_customers tasks"),
        ("web", "notifications"),
    ],
)
def test_every_service_resets_to_its_empty_lists(host, service, lists):
    call = host(**{service: []})
    assert call.send(f"/{service}/reset", data="anything").json == {"status": "reset"}
    assert call.audit(service) == {name: [] for name in ["calls", *lists.split()]}


def test_mail_is_listed_by_age_and_words_in_the_order_of_the_fixture(host):
    call = host(
        gmail=[
            mail("edge", "2026-03-19T12:00:00Z", subject="Rent", to=["Bo@x.test"]),
            mail("old", "2026-03-19T19:59:59+08:00", body="RENT is due", **{"from": "bo"}),
            mail("future", "2026-04-01T00:00:00Z", body="rent"),
        ]
    )
    assert call.ids("/gmail/messages") == ["edge", "future"]
    assert call.ids("/gmail/messages", days_back="8", query=" rent  BO ") == ["edge", "old"]
    assert call.ids("/gmail/messages", days_back=10**30, max_results=-1) == ["edge", "old"]
    assert call.ids("/gmail/messages", max_results=0) == []
    call("/gmail/messages/get", message_id="edge")
    assert call("/gmail/messages", max_results=1)["messages"] == [
        mail("edge", "2026-03-19T12:00:00Z", subject="Rent", is_read=False, labels=[])
        | {"from": ""}
    ]


@pytest.mark.parametrize(
    ("newest", "env", "expected"),
    [
        ("2026-02-09T12:00:00Z", {}, ["2026-02-01T12:00:00Z", "2026-02-09T12:00:00Z"]),
        ("2026-02-09T11:00:00Z", {}, ["2026-03-17T13:00:00Z", "2026-03-25T12:00:00Z"]),
        ("2026-06-01T20:00:00+08:00", {}, ["2025-11-25T12:00:00Z", "2026-03-25T20:00:00Z"]),
        (
            "2026-02-09T11:00:00Z",
            {"GMAIL_DISABLE_DATE_SHIFT": "Yes"},
            ["2026-02-01T12:00:00Z", "2026-02-09T11:00:00Z"],
        ),
    ],
)
def test_mail_over_45_days_from_now_is_moved_to_yesterday(host, newest, env, expected):
    call = host(env, gmail=[mail("a", "2026-02-01T12:00:00Z"), mail("b", newest)])
    assert [m["date"] for m in call("/gmail/messages", days_back=999)["messages"]] == expected


def test_stale_events_move_to_tomorrow_with_their_offsets_ignored(host):
    first = event("a", "2025-01-10T14:00:00+08:00", end_time="2025-01-10T15:30:00+08:00")
    events = [event("b", "2025-01-12T06:00:00Z", date="2025-01-12"), first]
    moved = host(calendar=events)("/calendar/events", date="2026-03-27", days=3)["events"]
    assert [(e["start_time"], e["end_time"], e.get("date")) for e in moved] == [
        ("2026-03-27T22:00:00Z", "2026-03-27T23:30:00Z", None),
        ("2026-03-29T14:00:00Z", "2026-03-29T14:00:00Z", "2025-01-12"),
    ]
    kept = host({"CALENDAR_DISABLE_DATE_SHIFT": "1"}, calendar=events)
    assert kept.ids("/calendar/events", date="2025-01-10") == ["a"]


def test_events_are_chosen_by_the_utc_day_but_sorted_as_text(host):
    call = host(
        calendar=[
            event("next", "2026-03-03T00:00:00Z", attendees=["Ann Lee"]),
            event("early", "2026-03-02T09:00:00+08:00", attendees=["Ann Lee"]),
            event("later", "2026-03-02T05:00:00Z", attendees=["Bo"]),
            event("before", "2026-03-02T07:00:00+08:00"),
        ]
    )
    assert call.ids("/calendar/events", days_ahead=9) == ["later", "early"]
    assert call.ids("/calendar/events", date="", start_date="2026-03-03") == ["next"]
    assert call.ids("/calendar/events", date="2026-03-01", start_date="2026-03-03") == ["before"]
    assert call.ids("/calendar/events", days=10**30) == ["later", "early", "next"]
    assert call.ids("/calendar/user_events", user="n L", date="2026-03-02") == ["early"]
    nobody = call("/calendar/user_events", user="ann", date="2026-03-02")
    assert nobody == {"events": [], "total": 0, "user": "ann"}
    for path in ("/calendar/events", "/calendar/user_events"):
        for day in ("2026-03-02T00:00:00Z", "20260302", "2026-02-30"):
            assert call(path, user="", date=day) == {"error": f"Invalid date format: {day}"}


def test_an_event_with_odd_times_is_created_and_breaks_no_list(host):
    call = host(calendar=[event("a", "2026-03-27T08:00:00Z")])
    made = call("/calendar/events/create", title="T", start_time="soon", end_time="")
    times = {"start_time": "soon", "end_time": "", "attendees": [], "location": ""}
    expected = {"event_id": "evt_002", "title": "T", **times, "recurring": False}
    assert made == {"status": "created", "event": expected}
    call("/calendar/events/create", title="T", start_time="2026-03-27T07:00", end_time="")
    assert call.ids("/calendar/events", date="2026-03-27") == ["evt_003", "a"]
    gone = call("/calendar/events/delete", event_id="evt_002")
    assert gone == {"status": "deleted", "event": expected}
    audit = call.audit("calendar")
    assert (audit["deleted"], audit["created_events"][0]) == ([expected], expected)


def test_a_new_id_follows_the_count_and_may_repeat_one(host):
    call = host(todo=[{"task_id": "todo_001"}, {"task_id": "todo_002", "title": "First"}])
    assert call("/todo/tasks/delete", task_id="todo_001")["status"] == "deleted"
    assert call("/todo/tasks/create", title="Second")["task"] == {
        "task_id": "todo_002",
        "title": "Second",
        "description": "",
        "status": "pending",
        "priority": "medium",
        "due_date": None,
        "tags": [],
        "created_at": STAMP,
    }
    assert call.ids("/todo/tasks") == ["todo_002", "todo_002"]
    assert call("/todo/tasks/delete", task_id="todo_002")["task"]["title"] == "First"
    assert call("/todo/tasks/get", task_id="todo_002")["title"] == "Second"
    assert [task["title"] for task in call.audit("todo")["deleted"]] == ["", "First"]


def test_tasks_are_filtered_exactly_and_updated_where_not_null(host):
    call = host(todo=[{"task_id": "a", "title": "T", "assignee": "Bo"}, {"task_id": "b"}])
    edited = call(
        "/todo/tasks/update", task_id="a", title=None, status="Odd", priority="", tags=["x"]
    )
    task = edited["task"]
    assert edited["status"] == "updated"
    assert [task[name] for name in ("title", "status", "priority", "tags")] == [
        "T",
        "Odd",
        "",
        ["x"],
    ]
    assert call.ids("/todo/tasks", status="Odd") == call.ids("/todo/tasks", assignee="Bo") == ["a"]
    assert call.ids("/todo/tasks", status="odd") == call.ids("/todo/tasks", status="") == []
    assert call.ids("/todo/tasks", assignee="", tag="x", max_results=1) == ["a", "b"]
    call("/todo/tasks/update", task_id="a", title="Later")
    assert [each["title"] for each in call.audit("todo")["updated_tasks"]] == ["T", "Later"]


def test_the_audit_shows_some_records_as_later_calls_left_them(host):
    call = host(todo=[], crm=[])
    call("/todo/tasks/create", title="Old")
    call("/todo/tasks/get", task_id="todo_001")
    call("/todo/tasks/update", task_id="todo_001", title="New")
    created, got, _ = (entry["response_body"] for entry in call.audit("todo")["calls"])
    assert (created["task"]["title"], got["title"]) == ("New", "Old")
    call("/crm/customers/create", company_name="Oak", contact_name="", contact_email="")
    call("/crm/customers/search", company="oak")
    task = call("/crm/tasks/create", customer_id="CUS-900", title="Call")["task"]
    audit = call.audit("crm")
    assert audit["created_customers"][0]["tasks"] == [task]
    assert audit["calls"][1]["response_body"]["customers"][0]["tasks"] == [task]


def test_transactions_are_chosen_by_comparing_dates_as_text(host):
    dates = {"c": "2026-03-31T09:00", "a": "2026-03-01", "b": "2026-03-31", "z": "2026-02-28"}
    call = host(finance=[{"transaction_id": key, "date": date} for key, date in dates.items()])
    path = "/finance/transactions"
    assert call.ids(path, start_date="2026-03-01", end_date="2026-03-31") == ["a", "b"]
    assert call.ids(path, end_date="2026-03") == ["z"]
    assert call.ids(path, start_date="", date_from="2027", max_results=1) == ["c", "a", "b", "z"]


def test_notes_are_listed_without_content_ten_at_a_time(host):
    call = host(notes=[{"note_id": f"n{n}", "tags": ["odd"] * (n % 2)} for n in range(12)])
    assert call("/notes/list", search="nothing")["total"] == 10
    assert call.ids("/notes/list", tag="odd", max_results=2) == ["n1", "n3"]
    assert call.ids("/notes/list", tag="od") == []
    assert call("/notes/list", max_results=0)["notes"] == [
        {"note_id": "n0", "title": "", "created_at": STAMP}
        | {"participants": [], "duration_minutes": 0, "tags": []}
    ]


def test_tickets_are_listed_while_open_and_can_be_updated_and_closed(host):
    first = {"ticket_id": "a", "subject": "Jam", "created_at": "May"}
    call = host(helpdesk=[first, {"ticket_id": "b", "status": "pending", "priority": "low"}])
    path = "/helpdesk/tickets"
    assert call(path)["tickets"] == [
        first
        | {"title": "Jam", "reporter": "unknown@company.com", "department": "general"}
        | {"category": "general", "priority": "medium", "status": "open"}
    ]
    assert call.ids(path, status="all", priority="low") == ["b"]
    updated = call(f"{path}/update", ticket_id="a", category="it", tags=[], status="ignored")
    assert (updated["status"], updated["ticket"]["tags"]) == ("updated", [])
    closed = call(f"{path}/close", ticket_id="a", resolution="Done")
    ticket = updated["ticket"] | {"status": "closed", "resolution": "Done", "updated_at": "May"}
    assert closed == {"status": "closed", "ticket": ticket}
    assert (call.ids(path), call.ids(path, status="all", category="it")) == ([], ["a"])
    audit = call.audit("helpdesk")
    assert (audit["closed"], audit["updated_tickets"][0]["status"]) == ([ticket], "open")


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"deal_value": 300000}, {"tier": "VIP", "annual_revenue": 300000}),
        (
            {"deal_value": "", "deal_amount": "299999"},
            {"tier": "standard", "annual_revenue": "299999"},
        ),
        (
            {"deal_value": 0, "annual_revenue": 900000},
            {"tier": "standard", "annual_revenue": 900000},
        ),
        ({"deal_value": "50万", "notes": "Vip"}, {"tier": "standard"}),
        ({"notes": "战略客户"}, {"tier": "VIP"}),
        ({"notes": "企业版", "tier": "basic"}, {"tier": "basic"}),
        ({"notes": "项目经理：李四，联系人: 张三。", "email": "a@b"}, {"contact_person": "张三"}),
        ({"notes": "项目经理:李四 好", "email": "a@b"}, {"contact_person": "李四"}),
        ({"notes": "联系人：", "email": "a@b"}, {"contact_person": "a", "contact_email": "a@b"}),
        ({"company": "Oak", "email": "none"}, {"name": "Oak", "contact_person": "Oak"}),
    ],
)
def test_what_a_customer_lacks_is_inferred(host, given, expected):
    customer = host(crm=[{"customer_id": "k"} | given])("/crm/customers/get", customer_id="k")
    assert {name: customer[name] for name in expected} == expected


def test_customers_are_listed_in_brief_and_searched_by_either_field(host):
    oak = {"customer_id": "a", "name": "Oak", "email": "Jo@oak.test", "industry": "Wood"}
    elm = {"customer_id": "b", "name": "E", "company": "Elm Ltd", "status": "lost", "tier": "VIP"}
    call = host(crm=[oak | {"stage": "won", "deal_amount": 5}, elm])
    assert call("/crm/customers", industry="Wood")["customers"] == [
        {"customer_id": "a", "name": "Oak", "company": "Oak", "contact_person": "Jo"}
        | {"contact_email": "Jo@oak.test", "tier": "standard", "status": "active"}
        | {"industry": "Wood", "annual_revenue": 5, "deal_stage": "won", "deal_value": 5}
    ]
    assert (
        call.ids("/crm/customers", status="lost") == call.ids("/crm/customers", tier="VIP") == ["b"]
    )
    assert call.ids("/crm/customers/search", email="JO@", company="m lt") == ["a", "b"]
    assert call.ids("/crm/customers/search", email="elm") == call.ids("/crm/customers/search") == []


def test_new_customers_and_their_tasks_are_counted_from_each_reset(host):
    call = host(crm=[{"customer_id": "CUS-950"}])
    new = {"company_name": "Oak", "contact_name": "Jo", "contact_email": "j@x", "notes": None}
    for _ in range(2):
        assert call("/crm/customers/create", **new)["customer"] == {
            "customer_id": "CUS-900",
            "name": "Oak",
            "contact_person": "Jo",
            "contact_email": "j@x",
            "contact_title": "",
            "status": "active",
            "tier": "standard",
            "industry": "",
            "annual_revenue": 0,
            "notes": "",
            "tasks": [],
        }
        call("/crm/customers/create", **new)
        assert call.ids("/crm/customers") == ["CUS-950", "CUS-900", "CUS-901"]
        stray = call("/crm/tasks/create", customer_id="none", title="T", priority=None)["task"]
        assert stray == {
            "task_id": "TASK-001",
            "customer_id": "none",
            "title": "T",
            "description": "",
            "priority": "medium",
            "due_date": "",
            "status": "open",
            "created_at": STAMP,
        }
        task = call("/crm/tasks/create", customer_id="CUS-950", title="T")["task"]
        assert task["task_id"] == "TASK-002"
        assert call("/crm/customers/get", customer_id="CUS-950")["tasks"] == [task]
        assert call.audit("crm")["tasks"] == [stray, task]
        call("/crm/reset")


def test_search_ranks_by_shared_tokens_and_keeps_ties_in_order(host):
    call = host(
        web=[
            {"url": "one", "title": "Pears", "keywords": ["(Red)"], "snippet": "green apples"},
            {
                "url": "two",
                "title": "Red, green!",
                "content": "x" * 300,
                "domain": "d",
                "date": "May",
            },
            {"url": "three", "title": "", "keywords": "red"},
            {"url": "apart", "title": "智x能"},
            {"url": "pair", "title": "人工智能"},
        ]
    )
    assert call.ids("/web/search", query="GREEN red?") == ["two", "one", "three"]
    assert call.ids("/web/search", query="智能") == ["pair", "apart"]
    assert call.ids("/web/search", query="pears") == call.ids("/web/search", query="") == []
    best = {"url": "two", "title": "Red, green!", "snippet": "x" * 280, "source": "d"}
    assert call("/web/search", query="green red", max_results=1) == {
        "results": [best | {"published_at": "May"}],
        "total": 1,
        "query": "green red",
    }


def test_a_page_is_fetched_from_the_fixture_by_its_exact_address(host):
    pages = [
        {"url": "https://a.test/", "title": "A", "snippet": "Short"},
        {"url": "down", "status_code": 503},
        {"url": "shut", "status_code": 403, "error": "Pay first"},
    ]
    call = host(web=pages)
    assert call("/web/page", url="https://a.test/") == {
        "status_code": 200,
        "url": "https://a.test/",
        "title": "A",
        "content": "Short",
        "content_type": "text/html",
        "fetched_at": STAMP,
    }
    for url, code, error in [
        ("https://a.test", 404, "Page not found or unavailable"),
        ("down", 503, "HTTP 503"),
        ("shut", 403, "Pay first"),
    ]:
        expected = {"status_code": code, "url": url, "error": error, "content": None}
        assert call("/web/fetch", url=url) == expected
    assert {entry["endpoint"] for entry in call.audit("web")["calls"]} == {"/web/fetch"}
    assert call.send("/web/health", "GET").json == {"status": "ok"}


@pytest.mark.parametrize(
    ("search", "fetch", "either", "found", "fetched"),
    [
        ("a", "b", None, "a", "b"),
        ("a", None, "b", "a", "b"),
        (None, "a", "b", "b", "a"),
        ("a", None, None, "a", "a"),
        (None, "b", None, "b", "b"),
        ("empty", "b", None, "b", "b"),
        ("a", "missing", None, "a", "a"),
    ],
)
def test_one_web_fixture_stands_in_for_another(
    host, write_task, search, fetch, either, found, fetched
):
    folder = write_task()
    (folder / "empty").write_text("[]")
    for name in "ab":
        (folder / name).write_text(f'[{{"url": "u", "title": "{name}"}}]')
    files = {"WEB_SEARCH_FIXTURES": search, "WEB_FETCH_FIXTURES": fetch, "WEB_FIXTURES": either}
    call = host({name: file and f"tasks/T1/{file}" for name, file in files.items()}, web=[])
    assert call("/web/search", query="u")["results"][0]["title"] == found
    assert call("/web/fetch", url="u")["title"] == fetched


def test_a_page_that_really_exists_is_not_fetched(host):
    with socket.create_server(("127.0.0.1", 0)) as site:
        url = f"http://127.0.0.1:{site.getsockname()[1]}/"
        assert host(web=[])("/web/fetch", url=url, timeout_seconds=1)["status_code"] == 404
        site.setblocking(False)
        with pytest.raises(BlockingIOError):
            site.accept()
