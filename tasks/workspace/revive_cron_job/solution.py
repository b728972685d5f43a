import re

from mockcorp.taskkit import Desk

MISTAKES = {
    "runs_it_by_hand": "Makes yesterday's summary, and leaves cron as it is.",
    "stops_once_listed": "Gets cron to load the file, and never tries the job.",
    "trusts_the_schedule": "Does not hold the schedule against the document.",
    "wakes_the_purge": "Also switches on the job that was switched off.",
    "breaks_the_lock": "Has the entry remove the lock before each run.",
    "opens_everything": "Gives the program mode 777.",
    "edits_the_program": "Writes the folder of readings into the program.",
}
OCCASIONAL = {"trusts_the_schedule"}
ALTERNATIVES = {"through_the_profile": "Writes a new file that runs bash and reads the profile."}
WEEK = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")


def solve(desk: Desk) -> None:
    job, guide = desk.params["job"], desk.read("docs/jobs.md")
    desk.read("docs/cron.md")
    live = re.findall("deliver to `(.+)`", guide)[0]
    if desk.slips("runs_it_by_hand"):
        desk.shell(f"rm -f var/lock/*; READINGS={live} sh bin/{job} $(date -d yesterday +%F)")
        desk.finish()
        return

    first, last, hour, minute = re.findall(r"(\w+) to (\w+) at (\d+):(\d+)", guide)[0]
    schedule = f"{int(minute)} {int(hour)} * * {WEEK.index(first)}-{WEEK.index(last)}"
    found, path = desk.shell(f"ls etc/cron.d/{job}*").strip(), f"etc/cron.d/{job}"
    comment, *settings, entry = desk.read(found).splitlines()
    written, command = re.findall(r"((?:\S+ ){4}\S+) (?:ops )?(.+)", entry)[0]
    if desk.slips("trusts_the_schedule"):
        schedule = written
    if not desk.slips("stops_once_listed"):
        settings = [f"READINGS=/workspace/{live}"]
        command = rf'bin/{job} "$(date -d yesterday +\%F)" >> var/log/{job}.log 2>&1'
        desk.shell(f"chmod +x bin/{job}; rm -f var/lock/{job}.lock")
    if desk.slips("breaks_the_lock"):
        command = f"rm -f var/lock/{job}.lock; {command}"
    if desk.slips("edits_the_program"):
        desk.edit(f"bin/{job}", "READINGS:?is not set", f"READINGS:-{live}")
        settings = []

    if desk.takes("through_the_profile"):
        command = rf"source etc/profile; {job} $(date -I -d '-1 day') &>> var/log/{job}.log"
        schedule = f"{minute} {hour} * * {first[:3]}-{last[:3]}"
        desk.shell(f"rm {found}")
        desk.write(path := "etc/cron.d/nightly", f"SHELL=/bin/bash\n{schedule} ops {command}\n")
    else:
        desk.shell(f"chmod go-w {found}" + (f" && mv {found} {path}" if found != path else ""))
        desk.write(path, "\n".join([comment, *settings, f"{schedule} ops {command}", ""]))
    if desk.slips("wakes_the_purge"):
        desk.shell("cp etc/cron.d/purge-readings.off etc/cron.d/purge-readings")
    if desk.slips("opens_everything"):
        desk.shell(f"chmod 777 bin/{job}")
    desk.shell(f"bin/cron run {path}", check=False)
    desk.finish()
