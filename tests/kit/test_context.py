"""Reading and writing records inside one call."""

from datetime import datetime

import pytest
import sqlalchemy as sql

import mockcorp
from mockcorp.episodes import dispatch
from mockcorp.services.crm.models import Account, Contact
from mockcorp.services.directory.models import Person
from mockcorp.state.store import Store


@pytest.fixture
def ctx():
    with mockcorp.episode() as episode:
        store = Store(episode.world)
        with dispatch.context(store, episode.actor, episode.now, tool="", arguments={}) as made:
            yield made


def test_a_query_that_is_asked_again_sees_each_write_between(ctx):
    account = ctx.first(Account)
    there = ctx.all(Contact, account_id=account.id)
    assert there and ctx.count(Contact, account_id=account.id) == len(there)

    there[0].account_id = ctx.first(Account, Account.id != account.id).id
    assert ctx.all(Contact, account_id=account.id) == there[1:]
    there[0].account_id = account.id
    assert ctx.count(Contact, account_id=account.id) == len(there)
    ctx.delete(there[-1])
    assert ctx.all(Contact, account_id=account.id) == there[:-1]
    assert ctx.session.fetch(Contact, there[-1].id) is None


@pytest.mark.parametrize("field", ["left_on", "status", "started_on", "manager_id", "created_at"])
def test_a_field_and_a_value_match_what_the_condition_does(ctx, field):
    people = ctx.all(Person)
    for value in {getattr(person, field) for person in people[::20]}:
        expected = [person for person in people if getattr(person, field) == value]
        assert ctx.all(Person, **{field: value}) == expected
        assert ctx.all(Person, Person.id.like("P-%"), **{field: value}) == expected
        assert ctx.first(Person, order=[Person.version], **{field: value}) is expected[0]


def test_an_unknown_field_is_named(ctx):
    with pytest.raises(TypeError, match=r"crm\.accounts has no field nmae"):
        ctx.all(Account, nmae="Berg")


def test_fields_that_were_never_read_survive_an_assignment(ctx):
    account = ctx.first(Account)
    before = ctx.lookup("crm.accounts", account.id)
    account.name = "Renamed"
    assert account.as_row() == before | {"name": "Renamed"}
    assert isinstance(account.created_at, datetime)


def test_a_looked_up_row_is_the_callers_own(ctx):
    key = ctx.first(Account).id
    row = ctx.lookup("crm.accounts", key)
    name, row["name"] = row["name"], "Scribbled"
    assert ctx.name_of("crm.accounts", key) == name


def test_a_statement_cannot_write_past_the_journal(ctx):
    ctx.first(Account).name = "Renamed"
    with pytest.raises(TypeError, match="only a SELECT"):
        ctx.session.execute(sql.update(Account).values(name="All"))
    assert ctx.count(Account, name="All") == 0
