"""What a task's fixture fills the workspace with."""

from datetime import datetime, timedelta

from mockcorp.errors import MockcorpError
from mockcorp.staging.planter import Planter
from mockcorp.staging.stage import Stage
from mockcorp.state.tables import DISKS, FILES
from mockcorp.workspace import files
from mockcorp.workspace.files import BLOCK, MAX_DISK, ROOT, FileType


class Files:
    """Paths start at the workspace. Folders above a path are made as needed."""

    def __init__(self, stage: Stage, *, disk: int | None = None) -> None:
        """`disk` sets the workspace's size in bytes, a multiple of 4,096."""
        if not isinstance(stage, Planter):
            raise MockcorpError("files belong to a task or an episode, not to a world")
        self._stage, self._store = stage, stage.store
        self._tree = files.current_tree(stage.store)
        self._disk = disk or files.disk_of(stage.store.overlay)
        if disk is not None:
            if disk % BLOCK or not BLOCK <= disk <= MAX_DISK:
                raise MockcorpError(f"a disk is a multiple of {BLOCK} bytes, up to {MAX_DISK}")
            self._store.put((DISKS, ROOT), {"id": ROOT, "bytes": disk})
        self._used = files.used(self._tree)

    @property
    def free(self) -> int:
        """The bytes left on the disk. A file takes whole blocks of 4,096."""
        return self._disk - self._used

    def write(
        self, path: str, content: str | bytes, *, mode: int = 0o644, at: datetime | None = None
    ) -> None:
        """`at` is when it was last changed: by default, some weeks ago."""
        if not isinstance(content, str | bytes | bytearray):
            raise MockcorpError(f"{path}: content is text or bytes, not {type(content).__name__}")
        self._put(path, "file", mode, content.encode() if isinstance(content, str) else content, at)

    def folder(self, path: str, *, mode: int = 0o755, at: datetime | None = None) -> None:
        self._put(path, "folder", mode, b"", at)

    def link(self, path: str, target: str, *, at: datetime | None = None) -> None:
        if not isinstance(target, str) or not 0 < len(target) <= files.MAX_PATH or "\0" in target:
            raise MockcorpError(f"{path}: a link's target is a path")
        self._put(path, "link", 0o777, target.encode(), at)

    def _put(
        self, path: str, kind: FileType, mode: int, content: bytes, at: datetime | None
    ) -> None:
        if not isinstance(path, str) or not files.is_key(path) or files.is_scratch(path):
            raise MockcorpError(f"{path!r}: a path is text relative to {ROOT}, like etc/app.conf")
        files.check_mode(path, mode)
        if at is not None and not (isinstance(at, datetime) and at.tzinfo):
            raise MockcorpError(f"{path}: `at` is a datetime with a time zone, such as stage.now")
        for name in files.folders_above(path):
            if name not in self._tree:
                self.folder(name)
            elif self._tree[name]["type"] != "folder":
                raise MockcorpError(f"{path}: {name} is not a folder")
        old = self._tree.get(path)
        if not old and len(self._tree) >= files.MAX_FILES:
            raise MockcorpError(f"{path}: a workspace has up to {files.MAX_FILES:,} paths")
        if old and old["type"] != kind:
            raise MockcorpError(f"{path} is a {old['type']} already")
        age = timedelta(days=14, seconds=self._stage.rng(f"files/{path}").randrange(90 * 86_400))
        row = files.file_row(path, kind, mode, content, at or self._stage.now - age)
        self._used += files.used({path: row}) - files.used({path: old} if old else {})
        if self.free < 0:
            raise MockcorpError(f"{path} does not fit on a disk of {self._disk:,} bytes")
        self._tree[path] = row
        self._store.put((FILES, path), row)
