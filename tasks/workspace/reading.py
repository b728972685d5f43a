"""What the solutions of repairs with a ticket share."""

from mockcorp.taskkit import Desk, Row


def read_ticket(desk: Desk) -> Row:
    return desk.call("tickets_get_ticket", ticket_id=desk.params["ticket.id"])


def answer_ticket(desk: Desk, body: str) -> None:
    desk.call("tickets_send_reply", ticket_id=desk.params["ticket.id"], body=body)
    desk.call("tickets_resolve_ticket", ticket_id=desk.params["ticket.id"])
