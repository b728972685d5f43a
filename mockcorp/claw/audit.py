"""The body of a service's `/audit`, which the benchmark's graders read."""

from mockcorp.claw.service import Service
from mockcorp.claw.times import stamp
from mockcorp.hosting import GuestEpisode, Json


def _records_in(reply: Json) -> list[Json]:
    """The one that a write returned, or those of a list."""
    groups = (value if isinstance(value, list) else [value] for value in reply.values())
    return [item for group in groups for item in group if isinstance(item, dict)]


def audit_of(service: Service, episode: GuestEpisode) -> Json:
    endpoints = {endpoint.tool: endpoint for endpoint in service.endpoints.values()}
    lists: dict[str, list[Json]] = {e.audit_list: [] for e in endpoints.values() if e.audit_list}
    calls: list[Json] = []
    live: list[Json] = []
    for call in episode.handled(service.name):
        endpoint = endpoints[call.tool]
        for before, after in call.changes:
            for record in live:
                if after and record == before:
                    record.update(after)
        if endpoint.live:
            live += _records_in(call.reply)
        if endpoint.audit_list:
            lists[endpoint.audit_list] += _records_in(call.reply)
        bodies = {"request_body": call.args, "response_body": call.reply}
        calls.append({"endpoint": endpoint.path, **bodies, "timestamp": stamp(call.at)})
    return {"calls": calls, **lists}
