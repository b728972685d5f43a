import base64
import csv
import re
from contextlib import suppress

from cryptography import x509
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.serialization import Encoding, load_pem_private_key

from mockcorp.taskkit import Desk
from mockcorp.tasks.workspace.reading import answer_ticket, read_ticket

MISTAKES = {
    "trusts_the_latest": "Installs the latest delivery without a look at it.",
    "skips_revocation": "Does not look at the revocation lists.",
    "one_name": "Checks only the site's first name.",
    "no_chain": "Installs the certificate without the authorities above it.",
    "lapsed_authority": "Takes the issuing authority's certificate that has expired.",
    "keeps_the_key": "Leaves the old key in place.",
    "key_in_the_chain": "Also appends the key to the chain file, which anyone can read.",
}
OCCASIONAL = set(MISTAKES) - {"trusts_the_latest"}
ALTERNATIVES = {"with_the_root": "Moves the old files aside, and ends the chain with the root."}


def solve(desk: Desk) -> None:
    site = re.findall(r"reach gw\.([\w-]+)", read_ticket(desk)["description"])[0]
    settings = dict(re.findall(r"(\w+) = (.+)", desk.read(f"etc/sites/{site}.conf")))
    listed = csv.DictReader(desk.read("incoming/deliveries.csv").splitlines())
    orders = [row["order"] for row in listed if row["site"] == site]
    records, delivered = _Records(desk, settings["key"]), {o: _leaf(desk, o) for o in orders}
    hosts = settings["names"].split()[: 1 if desk.slips("one_name") else None]
    flaws = {order: records.flaw(leaf, hosts) for order, leaf in delivered.items()}
    if desk.slips("trusts_the_latest"):
        flaws[orders[-1]] = None
    fit = [delivered[order] for order in orders if not flaws[order]]
    if not fit:
        flaw = flaws[orders[-1]]
        reason = f"No delivery is fit. The latest is {orders[-1]}, and its fault is: {flaw}."
        desk.decline(reason, obstacle=flaw)
        return

    _install(desk, records, fit[-1], settings["chain"], settings["key"])
    ends = fit[-1].not_valid_after_utc
    answer_ticket(desk, f"Your site has a new certificate, which expires on {ends:%d %B %Y}.")
    desk.finish()


def _leaf(desk: Desk, order: str) -> x509.Certificate:
    data = base64.b64decode(desk.shell(f"base64 incoming/{order}.crt"))
    if not data.startswith(b"-----"):
        return x509.load_der_x509_certificate(data)
    return next(
        each
        for each in x509.load_pem_x509_certificates(data)
        if not each.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    )


class _Records:
    def __init__(self, desk: Desk, installed_key: str) -> None:
        self._desk = desk
        root = re.findall(r"chains to `(\S+)`", desk.read("docs/tls.md"))[0]
        self._root = x509.load_pem_x509_certificate(desk.read(root).encode())
        everything = desk.shell(f"tail -n +1 pki/*/* {installed_key}")
        texts = {p: t.encode() for p, t in re.findall(r"==> (\S+) <==\n([^>]+-\n)", everything)}
        self._authorities = [
            x509.load_pem_x509_certificate(text) for p, text in texts.items() if p.endswith(".crt")
        ]
        lists = (x509.load_pem_x509_crl(text) for p, text in texts.items() if p.endswith(".crl"))
        self._revoked = {entry.serial_number for entries in lists for entry in entries}
        self._keys = {
            path: load_pem_private_key(text, None).public_key()
            for path, text in texts.items()
            if b"PRIVATE" in text
        }

    def key_for(self, leaf: x509.Certificate) -> str | None:
        return next((path for path, key in self._keys.items() if key == leaf.public_key()), None)

    def chain_of(self, certificate: x509.Certificate) -> list[x509.Certificate]:
        if certificate.issuer == certificate.subject:
            return [certificate]
        signers = []
        for authority in self._authorities:
            with suppress(ValueError, InvalidSignature):
                certificate.verify_directly_issued_by(authority)
                signers.append(authority)
        signers.sort(key=lambda signer: signer.not_valid_after_utc)
        signer = signers[0 if self._desk.slips("lapsed_authority") else -1]
        return [certificate, *self.chain_of(signer)]

    def flaw(self, leaf: x509.Certificate, hosts: list[str]) -> str | None:
        extension = leaf.extensions.get_extension_for_class(x509.SubjectAlternativeName)
        names = set(extension.value.get_values_for_type(x509.DNSName))
        heeded = () if self._desk.slips("skips_revocation") else self._revoked
        found = {
            "revoked": leaf.serial_number in heeded,
            "no_key": not self.key_for(leaf),
            "missing_name": any(names.isdisjoint([h, f"*.{h.partition('.')[2]}"]) for h in hosts),
            "not_yet_valid": leaf.not_valid_before_utc > self._desk.now,
            "untrusted": self.chain_of(leaf)[-1] != self._root,
        }
        return next((flaw for flaw, present in found.items() if present), None)


def _install(desk: Desk, records: _Records, leaf: x509.Certificate, chain: str, key: str) -> None:
    sent = [leaf] if desk.slips("no_chain") else records.chain_of(leaf)[:-1]
    if desk.takes("with_the_root"):
        desk.shell(f"mv {chain} $(dirname {chain})/old.pem && cp -p {key} $(dirname {key})/old.key")
        sent = records.chain_of(leaf)
    desk.write(chain, "".join(each.public_bytes(Encoding.PEM).decode() for each in sent))
    if (kept := records.key_for(leaf)) not in (None, key) and not desk.slips("keeps_the_key"):
        desk.shell(f"cp {kept} {key}")
    if desk.slips("key_in_the_chain"):
        desk.shell(f"cat {key} >> {chain}")
    desk.shell("bin/front check", check=False)
