"""Hosting guests: services that keep another system's routes, records and errors.

A guest gets an episode's faults, log, diff and console, and is no part of any company.
"""

from mockcorp.errors import suggest
from mockcorp.formats import check_extent, parse, read_text
from mockcorp.hosting.dialect import Dialect
from mockcorp.hosting.episode import GuestEpisode, Handled
from mockcorp.hosting.guest import Guest, Json, Load, Visit
from mockcorp.hosting.serving import GuestServer, relay

__all__ = [
    "Dialect",
    "Guest",
    "GuestEpisode",
    "GuestServer",
    "Handled",
    "Json",
    "Load",
    "Visit",
    "check_extent",
    "parse",
    "read_text",
    "relay",
    "suggest",
]
