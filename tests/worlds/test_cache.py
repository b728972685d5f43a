import os
import signal
import subprocess
import sys

import pytest

import mockcorp
from mockcorp.staging import cache
from mockcorp.state.world import World

BUILD = """
import os, pathlib, signal, sys
from mockcorp.staging.cache import load_world

def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)

write = pathlib.Path.write_bytes
if sys.argv[1] == "writing":
    pathlib.Path.write_bytes = lambda path, data: (write(path, data[:99]), die())
watch = lambda step, *_: die() if step == sys.argv[1] else print("step", step)
print(load_world("startup", 0, watch).digest)
"""


@pytest.fixture
def builds(company, tmp_path, monkeypatch):
    """An empty cache, and the list of times that a world had to be built."""
    built = []
    monkeypatch.setenv("MOCKCORP_CACHE", str(tmp_path))
    monkeypatch.setattr(
        cache, "build_world", lambda *key: built.append(key) or company.episode.world
    )
    return built


def from_disk():
    return cache.from_disk("midsize", 0)


def test_a_cached_world_is_not_built_again(builds):
    assert from_disk().digest == from_disk().digest
    assert len(builds) == 1


@pytest.mark.parametrize("file", ["crm.sqlite", "world.json"])
def test_a_damaged_cache_is_rebuilt(builds, file):
    from_disk()
    (folder,) = cache.cache_folder().iterdir()
    (folder / file).write_bytes((folder / file).read_bytes()[:500])
    from_disk()
    assert len(builds) == 2
    assert World.from_files(lambda name: (folder / name).read_bytes())


def test_changed_code_gets_a_new_world(builds, monkeypatch):
    from_disk()
    monkeypatch.setattr(cache, "_code_key", lambda: "edited")
    from_disk()
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_is_only_a_warning(builds, tmp_path, caplog):
    (tmp_path / "worlds").write_text("a file is in the way")
    assert from_disk().tables
    assert "set MOCKCORP_CACHE" in caplog.text


def test_only_the_caches_own_long_unused_worlds_are_pruned(builds):
    ages = {f"old-0-{'a' * 32}": 40, f"recent-0-{'a' * 32}": 20, "mine": 40, ".building-x": 2}
    for name, days in ages.items():
        folder = cache.cache_folder() / name
        folder.mkdir(parents=True)
        (folder / "world.json").touch()
        os.utime(folder, (folder.stat().st_mtime - days * 86_400,) * 2)
    from_disk()
    kept = {folder.name.partition("-")[0] for folder in cache.cache_folder().iterdir()}
    assert kept == {"recent", "mine", "midsize"}


def start(folder, dies_at="never"):
    environment = os.environ | {"MOCKCORP_CACHE": str(folder)}
    command = [sys.executable, "-c", BUILD, dies_at]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def cached_digests(folder):
    worlds = (path for path in (folder / "worlds").glob("[!.]*"))
    return [World.from_files(lambda name, w=w: (w / name).read_bytes()).digest for w in worlds]


def test_of_two_processes_one_builds_and_both_get_the_world(tmp_path):
    digest = mockcorp.episode(world="startup").world.digest
    outputs = [process.communicate()[0] for process in [start(tmp_path), start(tmp_path)]]
    assert [output.split()[-1] for output in outputs] == [digest, digest]
    assert sorted("step" in output for output in outputs) == [False, True]
    assert cached_digests(tmp_path) == [digest]


@pytest.mark.parametrize("moment", ["crm", "writing"])
def test_a_killed_build_leaves_no_world_and_holds_up_no_other(tmp_path, moment):
    killed = start(tmp_path, moment)
    killed.communicate()
    assert killed.returncode == -signal.SIGKILL
    assert cached_digests(tmp_path) == []
    digest = start(tmp_path).communicate(timeout=600)[0].split()[-1]
    assert cached_digests(tmp_path) == [digest] == [mockcorp.episode(world="startup").world.digest]


def test_a_bad_profile_is_refused_before_a_build_is_announced(builds, tmp_path, caplog):
    caplog.set_level("INFO", "mockcorp")
    (tmp_path / "b.yaml").write_text("name: B\npeple: 3")
    with pytest.raises(mockcorp.MockcorpError, match="peple"):
        cache.from_disk(str(tmp_path / "b.yaml"), 0)
    assert caplog.text == ""
