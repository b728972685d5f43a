"""The backups as they were written, and the ways in which they go wrong."""

from dataclasses import dataclass
from datetime import datetime
from random import Random

from mockcorp.tasks.workspace import archives
from mockcorp.tasks.workspace.archives import DELETED, Contents


@dataclass
class Backup:
    id: str
    taken: datetime
    base: str
    """Empty for a full backup."""
    state: Contents
    members: Contents

    def __post_init__(self) -> None:
        self.sound = archives.pack(self.members, self.taken)
        self.stored: bytes | None = self.sound
        self.mirrored: bytes | None = self.sound
        self.listed_base, self.listed_checksum = self.base, archives.checksum(self.sound)

    @property
    def kind(self) -> str:
        return "incremental" if self.base else "full"


def spoil(rng: Random, backup: Backup, fault: str) -> None:
    one, another = rng.sample([t for path, t in backup.members.items() if path != DELETED], 2)
    rotten = archives.damage(backup.sound, one)
    match fault:
        case "lost":
            backup.stored = backup.mirrored = None
        case "both_rotten":
            backup.stored, backup.mirrored = rotten, archives.damage(backup.sound, another)
        case "rotten":
            backup.stored = rotten
        case "cut_short":
            backup.stored = archives.cut_short(backup.sound, one)
        case "rotten_mirror":
            backup.mirrored = rotten
        case "rot_signed_off":
            backup.stored, backup.listed_checksum = rotten, archives.checksum(rotten)
        case "no_deletions":
            hollow = archives.pack(backup.members | {DELETED: ""}, backup.taken)
            backup.stored = backup.mirrored = hollow
            backup.listed_checksum = archives.checksum(hollow)
        case _:
            raise ValueError(fault)


def swap(one: Backup, another: Backup) -> None:
    one.stored = one.mirrored = another.sound
    another.stored = another.mirrored = one.sound
