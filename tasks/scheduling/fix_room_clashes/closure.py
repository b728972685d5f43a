"""Works in some rooms, and where the policy puts each meeting that they displace."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from mockcorp.fixtures.calendar import MINUTE
from mockcorp.fixtures.calendar_diary import Diary
from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.times import at
from mockcorp.services.calendar.models import Event, Room
from mockcorp.services.calendar.occurrences import Occurrence, Span, overlap


@dataclass(frozen=True)
class Closure:
    office: str
    zone: str
    rooms: Sequence[Room]
    day: date
    opens: int
    closes: int
    """The hours at which the works begin and end."""

    @property
    def span(self) -> Span:
        return at(self.day, self.opens, zone=self.zone), at(self.day, self.closes, zone=self.zone)

    def slot(self, after: int, minutes: int) -> Span:
        """A time that starts so many minutes after the works do."""
        start = self.span[0] + after * MINUTE
        return start, start + minutes * MINUTE


@dataclass(frozen=True)
class Move:
    booking: Occurrence
    room_id: str | None


def displaced(diary: Diary, closure: Closure) -> list[Occurrence]:
    found = (each for room in closure.rooms for each in diary.clashes(room, closure.span))
    return list({(each.event.id, each.day): each for each in found}.values())


def rehouse(diary: Diary, closure: Closure, waived: Event, by_seats: bool) -> list[Move]:
    def seats(booking: Occurrence) -> int:
        return 1 + sum(
            person_of(key).office == closure.office for key in booking.event.attendee_ids
        )

    moves: list[Move] = []
    for booking in sorted(
        displaced(diary, closure),
        key=lambda each: (-seats(each) if by_seats else 0, each.event.created_at),
    ):
        gone = {room.id for room in closure.rooms} | {
            move.room_id for move in moves if overlap(move.booking.span, booking.span)
        }
        free = diary.free_rooms(closure.office, seats(booking), booking.span)
        left = sorted((room.seats, room.name, room.id) for room in free if room.id not in gone)
        moves.append(Move(booking, left[0][2] if left and booking.event is not waived else None))
    return moves
