"""The certificate vendor: its authorities, what it delivers, and what it has revoked."""

from dataclasses import dataclass
from datetime import datetime
from random import Random

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding

from mockcorp.fixtures.times import DAY
from mockcorp.tasks.workspace import certificates
from mockcorp.tasks.workspace.certificates import Party, Span, pem
from mockcorp.workspace.planting import Files

VENDORS = ("Harbourlight Trust", "Keelstone Certificates", "Ninefold PKI")


@dataclass(frozen=True)
class Authority:
    party: Party
    chain: list[x509.Certificate]
    """Its own certificate, and those above it up to the root."""


class Vendor:
    """Its issuing authority has a namesake with another key, and a certificate that has lapsed."""

    def __init__(self, rng: Random, now: datetime) -> None:
        self._rng, self._now, self._name = rng, now, rng.choice(VENDORS)
        self._authorities: list[Authority] = []
        self.revoked: list[x509.Certificate] = []
        self.root = above = self._found("Root", None)
        if rng.random() < 1 / 2:
            above = self._found("Services CA", self.root)
        self.former = self._found("Issuing CA", above)
        self.issuing = self._found("Issuing CA", above)
        self.staging = self._found("Issuing CA", self._found("Staging Root", None))
        ended = (now - 900 * DAY, now - rng.randint(30, 60) * DAY)
        self.lapsed = certificates.certify_authority(rng, self.issuing.party, above.party, ended)

    def _found(self, title: str, above: Authority | None) -> Authority:
        party = certificates.party(self._rng, self._name, f"{self._name} {title}")
        span = (self._now - 400 * DAY, self._now + (1500 if above else 4000) * DAY)
        own = certificates.certify_authority(
            self._rng, party, above.party if above else party, span
        )
        self._authorities.append(Authority(party, [own, *(above.chain if above else ())]))
        return self._authorities[-1]

    def certify(
        self, holder: Party, names: list[str], span: Span, by: Authority
    ) -> x509.Certificate:
        return certificates.certify_host(self._rng, holder, by.party, span, names)

    def wrap(self, certificate: x509.Certificate, by: Authority) -> bytes:
        """No form has a chain that can be installed as it is."""
        above = [self.lapsed, *by.chain[1:]] if by is self.issuing else by.chain
        forms = [
            certificate.public_bytes(Encoding.DER),
            pem(certificate).replace("\n", "\r\n").rstrip().encode(),
            pem(*reversed(by.chain), certificate).encode(),
            pem(certificate, *above).encode(),
        ]
        return self._rng.choice(forms)

    def publish(self, files: Files) -> str:
        """Writes its certificates and revocation lists, and returns the name of the root's file."""
        rng, fetched = self._rng, self._now - DAY / 2
        spare, *numbers = rng.sample(range(1, 10), len(self._authorities) + 1)
        files.write(f"pki/authorities/ca-{spare}.crt", pem(self.lapsed))
        for number, authority in zip(numbers, self._authorities, strict=True):
            files.write(f"pki/authorities/ca-{number}.crt", pem(authority.chain[0]))
            serials = [certificates.new_serial(rng) for _ in range(rng.randint(2, 6))]
            if authority is self.issuing:
                serials += [certificate.serial_number for certificate in self.revoked]
            listed = certificates.revocation_list(
                authority.party, (fetched, fetched + 7 * DAY), serials
            )
            files.write(f"pki/crl/ca-{number}.crl", pem(listed), at=fetched)
        return f"ca-{numbers[0]}.crt"
