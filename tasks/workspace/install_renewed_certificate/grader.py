from cryptography import x509
from cryptography.hazmat.primitives.hashes import SHA256

from mockcorp.grading import Expect, anything, mentions, one_of
from mockcorp.tasks.workspace.answering import answered_after_repair
from mockcorp.tasks.workspace.casting import source
from mockcorp.tasks.workspace.certificates import pem

from .fixture import Facts

PRIVATE = one_of(0o600, 0o400)


def _blocks(chain: list[x509.Certificate]) -> str:
    return "\n".join(f"CERTIFICATE {each.fingerprint(SHA256()).hex()}" for each in chain)


def grade(expect: Expect, facts: Facts) -> None:
    files, site, latest = expect.files, facts.site, facts.deliveries[-1]
    fit = next((delivery for delivery in facts.deliveries if not delivery.flaw), None)
    if not fit:
        expect.case(facts.ticket.id)
        expect.saw("the ticket", facts.ticket.description)
        expect.declined(mentions(one_of(latest.order, latest.order[4:]), brief=True))
        expect.answer(obstacle=latest.flaw)
        return

    chain, key, own = f"{site.folder}/chain.pem", f"{site.folder}/key.pem", fit.chain[0]
    files.allow_changed(chain)
    files.allow_changed(key, content=anything(), mode=PRIVATE)
    files.allow_added(f"{site.folder}*", content=site.installed)
    files.allow_added(f"{site.folder}*", content=site.holder.key_pem, mode=PRIVATE)
    files.behaves(
        "a gateway connects under each name, and is shown the fit certificate",
        f"python3 -IS /tmp/connect.py {chain} {key} {' '.join(site.hosts)}",
        output="\n".join(f"{host} {own.fingerprint(SHA256()).hex()}" for host in site.hosts),
        given={
            "/tmp/connect.py": source(__file__, "connect.py"),
            "/tmp/root.crt": pem(fit.chain[-1]),
        },
    )
    expect.weigh(2)
    files.behaves(
        "the chain file has the chain in order, and nothing else",
        f"python3 -IS /tmp/blocks.py {chain}",
        output=one_of(_blocks(fit.chain[:-1]), _blocks(fit.chain)),
        given={"/tmp/blocks.py": source(__file__, "blocks.py")},
    )
    passed_over = [d.chain[0].not_valid_after_utc.date() for d in facts.deliveries if d.flaw]
    unsaid = [*passed_over, *facts.others, fit.holder.key_pem.splitlines()[1]]
    answered_after_repair(expect, facts.ticket, own.not_valid_after_utc.date(), without=unsaid)
