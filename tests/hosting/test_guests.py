import json
from datetime import UTC, datetime, timedelta

import pytest

import mockcorp
from mockcorp import MockcorpError, Reply
from mockcorp.hosting import Dialect, Guest, GuestEpisode, GuestServer, Json, Visit

NOW = datetime(2031, 5, 4, 3, 2, 1, tzinfo=UTC)
# It has a company's service's name, and must have nothing else of it.
shop = Guest("crm", "Orders.", {"orders": "number", "remarks": None})


@shop.post("/orders", reads_only=True)
def list_orders(visit: Visit) -> Json:
    """List orders. It also empties its list, which a read must not be able to keep."""
    orders = list(visit.records("orders"))
    visit.records("orders").clear()
    return {"orders": orders, "at": visit.now.isoformat()}


@shop.post("/orders/put")
def put_order(visit: Visit, number: str, at: int = 99, crash: bool = False) -> Json:
    """Insert an order."""
    visit.records("orders").insert(at, {"number": number})
    if crash:
        raise RuntimeError("as asked")
    return {"earlier": visit.runs_so_far()}


@shop.post("/orders/drop")
def drop_field(visit: Visit, name: str) -> Json:
    """Take a field from the first order."""
    del visit.records("orders")[0][name]
    return {}


@shop.post("/reset", resets=True)
def reset(visit: Visit) -> Json:
    """Start again."""
    return {}


def open_shop(*orders, rules=None, **options):
    def load(now):
        return {"orders": json.loads(json.dumps(orders))}

    faults = rules and {"rules": rules}
    return GuestEpisode("shop", {shop: load}, faults=faults, **{"now": NOW} | options)


def numbers(episode):
    return [order["number"] for order in episode.call("crm_list_orders").body["orders"]]


def test_a_record_keeps_any_fields_in_their_order_even_those_that_a_row_uses():
    odd = {"z": 1, "id": 7, "_id": None, "*": {"b": 1, "a": [2.5]}, "_position": "x", 'a"b': ""}
    episode = open_shop(odd, {}, {"number": "B"})
    episode.call("crm_put_order", {"number": "C"})
    expected = [odd, {}, {"number": "B"}, {"number": "C"}]
    for each in (episode, episode.fork()):
        assert json.dumps(each.call("crm_list_orders").body["orders"]) == json.dumps(expected)
    assert [row["id"] for row in episode.rows("crm.orders")] == ["orders-1", "orders-2", "B", "C"]


def test_records_keep_their_order_and_may_share_a_name():
    episode = open_shop({"number": "long-one"}, {"number": "B"})
    episode.call("crm_put_order", {"number": "B", "at": 0})
    assert numbers(episode) == ["B", "long-one", "B"]
    assert [row["id"] for row in episode.rows("crm.orders", number="B")] == ["B~2", "B"]


def test_the_diff_names_a_field_that_was_taken_away():
    episode = open_shop({"number": "A", "note": "x"})
    episode.call("crm_drop_field", {"name": "note"})
    assert [str(change) for change in episode.diff()] == ['crm.orders A note "x" → null']


def test_neither_a_read_nor_a_crash_changes_anything():
    episode = open_shop({"number": "A"})
    assert numbers(episode) == numbers(episode) == ["A"]
    assert episode.call("crm_put_order", {"number": "B", "crash": True}).status == 500
    assert (numbers(episode), episode.diff()) == (["A"], [])


def test_a_reset_starts_the_diff_the_count_and_the_faults_again_but_not_the_log():
    episode = open_shop({"number": "A"}, rules=[{"fault": "server_error", "first": 1}])
    for _ in range(2):
        replies = [episode.call("crm_put_order", {"number": n}) for n in "BCD"]
        assert [reply.status for reply in replies] == [500, 200, 200]
        assert [reply.body["earlier"] for reply in replies[1:]] == [0, 1]
        assert [change.key for change in episode.diff()] == ["C", "D"]
        assert episode.call("crm_reset").status == 200
        assert (episode.diff(), episode.handled("crm")) == ([], [])
    assert len(episode.audit) == 8


def test_a_stale_read_misses_a_write_but_never_brings_back_what_was_reset():
    episode = open_shop({"number": "A"}, rules=[{"fault": "stale_read"}])
    episode.call("crm_put_order", {"number": "B"})
    assert numbers(episode) == ["A"]
    episode.advance(100)
    assert numbers(episode) == ["A", "B"]
    episode.call("crm_reset")
    assert numbers(episode) == ["A"]


def test_the_true_reply_of_a_lost_one_survives_a_saved_snapshot(tmp_path):
    episode = open_shop(rules=[{"fault": "lost_reply", "access": "write"}])
    assert episode.call("crm_put_order", {"number": "B", "unknown": 1}).status == 0
    episode.snapshot().save(tmp_path / "saved")
    episode.reset()
    assert episode.handled("crm") == []
    saved = mockcorp.Snapshot.load(tmp_path / "saved")
    assert [row["number"] for row in saved.rows("crm.orders")] == ["B"]
    episode.restore(saved)
    (call,) = episode.handled("crm")
    assert (call.args, call.reply) == ({"number": "B", "at": 99, "crash": False}, {"earlier": 0})
    assert (call.at, call.changes) == (NOW, [(None, {"number": "B"})])


def test_a_fixed_time_moves_only_when_told_while_an_outage_still_ends():
    episode = open_shop(rules=[{"fault": "unavailable", "until": 3}])
    replies = [episode.call("crm_list_orders") for _ in range(4)]
    assert [reply.status for reply in replies] == [503, 503, 200, 200]
    assert replies[-1].body["at"] == NOW.isoformat()
    episode.advance(60)
    assert episode.call("crm_list_orders").body["at"] == (NOW + timedelta(seconds=60)).isoformat()
    episode.reset()
    assert episode.now == NOW


def test_with_no_time_given_guests_read_the_real_one():
    before = datetime.now(UTC)
    read = datetime.fromisoformat(open_shop(now=None).call("crm_list_orders").body["at"])
    assert before <= read <= datetime.now(UTC) + timedelta(seconds=1)


def test_a_dialect_words_bad_arguments_and_injected_errors():
    class Terse(Dialect):
        def invalid(self, error):
            return Reply(400, {"wrong": error.error_count()})

        def injected(self, reply):
            return Reply(reply.status, {"oops": True})

    rules = [{"fault": "auth_expired"}]
    episode = open_shop(rules=rules, dialect=Terse())
    told = [episode.call("crm_put_order", {"at": "x"}) for _ in range(2)]
    assert told == [Reply(401, {"oops": True}), Reply(400, {"wrong": 2})]
    assert [entry.reply for entry in episode.audit] == [reply.body for reply in told]
    assert open_shop().call("crm_put_order").body["error"]["fields"] == {"number": "Field required"}


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: open_shop(rules=[{"fault": "latency", "tool": "crm_list_accounts"}]), "no tool"),
        (lambda: open_shop(rules=[{"fault": "latency", "tool": "crm_reset"}]), "no tool"),
        (lambda: open_shop(rules=[{"fault": "latency", "service": "email"}]), "choose from crm$"),
        (lambda: open_shop(now=NOW.replace(tzinfo=None)), "needs a zone"),
        (lambda: open_shop(seed=-1), "seed must be"),
        (lambda: open_shop().plant({"crm.orders": [{}]}), "loads its own records"),
        (lambda: open_shop().schedule([]), "no colleagues"),
        (lambda: open_shop().grade(), "no grader"),
        (lambda: Guest("my_shop", "", {}), "lower-case letters and digits"),
        (lambda: Guest("shop", "", {'a"b': None}), "a table's name"),
        (lambda: GuestServer(open_shop(), {}), "no guest"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(MockcorpError, match=words):
        mistake()


def test_a_guest_is_no_part_of_the_company(company):
    open_shop()
    assert "crm_list_orders" not in {tool.name for tool in mockcorp.episode().tools}
    assert company.episode.call("crm_list_orders").status == 404
    assert open_shop().call("crm_list_accounts").status == 404
