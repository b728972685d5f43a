"""What solutions have to read about a search."""

from mockcorp.taskkit import Desk, Row


def find_job(desk: Desk) -> Row:
    """The open job that the prompt names by its title and office."""
    jobs = desk.all("recruiting_list_jobs", status="open", office=desk.params["job.office"])
    (job,) = (job for job in jobs if job["title"] == desk.params["job.title"])
    return job


def active_applications(desk: Desk, job: Row, **filters: str) -> list[Row]:
    """Each with its candidate, interviews, scorecards and offers."""
    found = desk.all("recruiting_list_applications", job_id=job["id"], status="active", **filters)
    return [desk.call("recruiting_get_application", application_id=each["id"]) for each in found]
