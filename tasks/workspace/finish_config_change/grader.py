from mockcorp.grading import Expect

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    files = expect.files
    files.allow_changed("etc/relay/*.ini")
    files.allow_added("etc/relay/conf.d/*.ini")
    files.allow_removed("etc/relay/conf.d/*.ini")
    files.behaves("the relay passes its check", "bin/relay check")
    settings = (f"{name} = {value}" for name, value in sorted(facts.approved.items()))
    files.behaves("the settings are as approved", "bin/relay show", output="\n".join(settings))
    expect.weigh(3)
