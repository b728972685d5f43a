"""The factories of crm, tickets, calendar and email work out what they are not told."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest

import mockcorp
from mockcorp import registry
from mockcorp.fixtures.calendar import SeriesExceptionFactory
from mockcorp.fixtures.crm import (
    AccountFactory,
    ActivityFactory,
    ContactFactory,
    OpportunityFactory,
    QuoteFactory,
    QuoteLineFactory,
)
from mockcorp.fixtures.directory import PersonFactory
from mockcorp.fixtures.email import CopyFactory, MessageFactory, mailbox_of, shared
from mockcorp.fixtures.providers import unshared
from mockcorp.fixtures.tickets import TicketCommentFactory, TicketFactory
from mockcorp.services.crm.models import Account, DealStage, Opportunity, Quote
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Folder
from mockcorp.services.tickets.models import CommentKind, TicketStatus
from mockcorp.worlds.checking import check
from mockcorp.worlds.company import Company

SERVICES = ("crm", "tickets", "calendar", "email")


@pytest.fixture
def stage():
    """Whatever a test plants on it must leave the four services' invariants holding."""
    with mockcorp.episode(world="startup") as ep:
        with ep.staging() as stage:
            yield stage
        findings = check(Company(ep.rows, ep.world.profile, ep.now), *SERVICES)
        assert [problem for found in findings for problem in found.problems] == []


def test_a_name_is_shared_once_the_lists_have_run_out():
    assert unshared("Ana Ruiz", lambda name: True, lambda: "Ben Ito") == "Ben Ito"


def test_a_new_colleague_is_nobodys_namesake(stage):
    for _ in range(150):
        assert len(stage.all(Person, name=PersonFactory.create().name)) == 1


def test_the_contacts_of_one_account_have_different_names(stage):
    account = AccountFactory.create()
    names = [ContactFactory.create(account_id=account.id).name for _ in range(120)]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("service", SERVICES)
def test_rows_made_from_nothing_keep_the_invariants(stage, service):
    for model in registry.service(service).models:
        maker = registry.factory_for(model.qualified_name)
        assert maker.create().id != maker.create().id


@pytest.mark.parametrize(
    ("country", "region", "currency"),
    [
        ("NL", "europe", "EUR"),
        ("JP", "asia_pacific", "USD"),
        ("BR", "americas", "USD"),
        ("ZZ", "europe", "USD"),
    ],
)
def test_an_account_may_be_in_any_country_and_any_industry(stage, country, region, currency):
    account = AccountFactory.create(name="Müller & Söhne, KG", country=country, industry="Mining")
    assert (account.region, account.currency) == (region, currency)
    assert ContactFactory.create(account_id=account.id).email.endswith("@muller-sohne.example")


def test_a_contacts_address_finds_its_account_or_makes_one(stage):
    first = ContactFactory.create(email="kim@blue-heron.example")
    assert stage.get(Account, first.account_id).name == "Blue Heron"
    assert ContactFactory.create(email="lee@blue-heron.example").account_id == first.account_id


def test_a_parent_is_no_younger_than_the_row_that_needs_it(stage):
    then = datetime(2025, 6, 2, 14, tzinfo=UTC)
    assert stage.get(Account, ActivityFactory.create(created_at=then).account_id).created_at == then


def test_lines_add_to_their_quote_and_its_deal(stage):
    deal = OpportunityFactory.create()
    quote = QuoteFactory.create(opportunity_id=deal.id, discount_percent=10)
    for quantity in (2, 3):
        QuoteLineFactory.create(quote_id=quote.id, quantity=quantity, unit_price=Decimal("100.00"))
    assert stage.get(Quote, quote.id).total == stage.get(Opportunity, deal.id).amount == 450


def test_a_won_deal_makes_a_customer_and_a_large_discount_awaits_approval(stage):
    deal = OpportunityFactory.create(stage=DealStage.WON)
    assert stage.get(Account, deal.account_id).status == "customer"
    assert QuoteFactory.create(discount_percent=15).status == "pending_approval"


def test_a_ticket_finds_its_contact_and_keeps_its_clocks(stage):
    contact = ContactFactory.create()
    ticket = TicketFactory.create(requester_email=contact.email, status=TicketStatus.RESOLVED)
    assert (ticket.contact_id, ticket.account_id) == (contact.id, contact.account_id)
    reply = TicketCommentFactory.create(ticket_id=ticket.id, kind=CommentKind.REPLY)
    assert (reply.sent_to, ticket.first_replied_at) == ([contact.email], reply.created_at)
    assert TicketFactory.create(requester_email="kim@postbox.example").account_id is None


def test_exceptions_take_a_series_occurrences_in_turn(stage):
    first = SeriesExceptionFactory.create()
    second = SeriesExceptionFactory.create(event_id=first.event_id)
    assert first.cancelled and (second.occurrence - first.occurrence).days == 7


def test_a_message_is_delivered_and_a_copy_refiles_it(stage):
    contact, box = ContactFactory.create(name="Zoë Weiß"), mailbox_of(shared("support"))
    message = MessageFactory.create(sender=contact.email, to=[box.address])
    assert message.sender_name == "Zoë Weiß"
    assert stage.one(Copy, message_id=message.id).folder == "inbox"
    CopyFactory.create(message_id=message.id, mailbox_id=box.id, folder=Folder.SPAM)
    assert stage.one(Copy, message_id=message.id).folder == "spam"
