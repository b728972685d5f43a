"""What a command can see and use. Every file and server here is the test's own."""

import os
import socket
import tempfile
from pathlib import Path

import pytest

import mockcorp
from mockcorp import tasks
from mockcorp.workspace import shell


@pytest.fixture
def host_file():
    """One that any user of the host can read."""
    with tempfile.NamedTemporaryFile("w", dir="/var/tmp") as file:
        file.write("on the host")
        file.flush()
        os.chmod(file.name, 0o644)
        yield file.name


def test_a_file_of_the_host_is_not_there(box, host_file):
    ran = box.run(f"cat {host_file} /proc/1/root{host_file} /workspace/..{host_file}")
    assert (ran["exit_code"], ran["stdout"]) == (1, "")


def test_a_link_to_a_file_of_the_host_is_only_text(box, host_file):
    box.run(f"ln -s {host_file} file; ln -s {Path(host_file).parent} folder")
    assert {path: (row["type"], row["content"]) for path, row in box.files().items()} == {
        "file": ("link", host_file),
        "folder": ("link", str(Path(host_file).parent)),
    }
    for path in ("file", f"folder/{Path(host_file).name}", host_file, f"..{host_file}"):
        assert box.refused(403, "workspace_read_file", path=path)["code"] == "outside_workspace"
        box.refused(403, "workspace_write_file", path=path, content="changed")
    box.refused(403, "workspace_list_files", path="folder")
    assert Path(host_file).read_text() == "on the host"


def test_a_server_on_the_hosts_loopback_is_out_of_reach(box):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        socket.create_connection(address).close()
        server.accept()[0].close()
        ran = box.run(f'python3 -c "import socket; socket.create_connection({address}, 5)"')
        assert ran["exit_code"] == 1 and "ConnectionRefusedError" in ran["stderr"]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_package_and_its_graders_are_not_there(box):
    grader = next(Path(tasks.__file__).parent.rglob("grader.py"))
    for path in (mockcorp.__file__, grader):
        assert box.run(f"test -e {path}")["exit_code"] == 1
    assert "No module named 'mockcorp'" in box.run("python3 -c 'import mockcorp'")["stderr"]


def test_the_environment_and_the_processes_are_its_own(box, monkeypatch):
    monkeypatch.setenv("MOCKCORP_ADMIN_TOKEN", "not-for-agents")
    ran = box.run("env; cat /proc/*/environ /proc/*/cmdline")
    assert "HOME=/tmp" in ran["stdout"] and "not-for-agents" not in ran["stdout"]
    assert box.run("cd /proc; echo [0-9]*")["stdout"] == "1 2\n"


@pytest.mark.parametrize("folder", ["/", "/usr/bin", "/etc", "/dev"])
def test_the_system_is_read_only(box, folder):
    assert box.run(f"touch {folder}/new")["exit_code"] == 1


RUNAWAYS = {
    "time": ("trap '' TERM; while :; do :; done", 0.5),
    "output": ("yes", 20),
    "processes": ("for n in $(seq 100); do sleep 30 & done; wait", 20),
    "memory": ("python3 -c 'import time; held = b\"x\" * (600 << 20); time.sleep(30)'", 20),
}


@pytest.mark.parametrize("limit", RUNAWAYS)
def test_a_runaway_command_is_stopped_and_its_work_so_far_is_kept(box, limit):
    command, timeout = RUNAWAYS[limit]
    ran = box.run(f"echo begun > note; {command}", timeout=timeout)
    assert (ran["stopped_by"], ran["exit_code"]) == (limit, 137)
    assert len(ran["stdout"]) < shell.SHOWN + 100
    assert box.run("cat note")["stdout"] == "begun\n"


def test_the_disk_fills(box):
    ran = box.run("cat /dev/zero > big")
    assert ran["exit_code"] == 1 and "No space left" in ran["stderr"]
    assert box.refused(409, "workspace_write_file", path="more", content="x")["code"] == "disk_full"
    assert box.run("rm big; echo x > more")["exit_code"] == 0


@pytest.mark.parametrize(
    "command", ["truncate -s 6M sparse", "touch $(seq 2001)", "touch $'\\xff'"], ids=str
)
def test_what_cannot_be_stored_is_refused_and_nothing_is_lost(box, command):
    box.run("echo kept > note")
    error = box.refused(409, "workspace_run_command", command=f"rm note; {command}")
    assert error["code"] == "not_kept" and list(box.files()) == ["note"]


def test_nothing_outlives_its_command(box):
    assert box.run("setsid sh -c 'sleep 0.2; touch late' & echo left")["stdout"] == "left\n"
    assert box.run("sleep 0.4; ls")["stdout"] == ""


def test_the_clock_and_the_times_of_files_are_the_episodes(box):
    box.run("touch new; touch -d 2001-02-03 old")
    shown = box.run("date +%FT%TZ; date -r old +%F")["stdout"].split()
    first, second = (f"{entry.at:%FT%TZ}" for entry in box.episode.audit)
    assert (box.files()["new"]["updated_at"], shown) == (first, [second, "2001-02-03"])


def test_the_clock_shows_one_instant_in_every_zone(box):
    shown = box.run("for zone in UTC0 JST-9 PST8PDT; do TZ=$zone date +%s; done")["stdout"]
    assert shown.split() == [str(int(box.episode.now.timestamp()))] * 3


def test_a_subshell_leaves_the_clocks_shared_memory_alone(box):
    """Without it, a program that is starting at that moment dies of a bus error."""
    before, after = box.run("ls /dev/shm; (echo ---); ls /dev/shm")["stdout"].split("---\n")
    assert before == after


def test_a_listing_shows_no_real_time(box):
    now = int(box.episode.now.timestamp()) + 1
    shown = box.run("stat -c %Y . /tmp .. /etc /etc/passwd /usr")["stdout"].split()
    new_year_2020 = "1577836800"
    assert shown == [str(now)] * 2 + [new_year_2020] * 4
