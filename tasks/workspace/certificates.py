"""Real certificates from a seed. Ed25519 signs without randomness, so their bytes repeat."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from ipaddress import ip_address
from random import Random

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

Span = tuple[datetime, datetime]
SERVER, CLIENT = ExtendedKeyUsageOID.SERVER_AUTH, ExtendedKeyUsageOID.CLIENT_AUTH
_SIGNS = x509.KeyUsage(
    digital_signature=False,
    content_commitment=False,
    key_encipherment=False,
    data_encipherment=False,
    key_agreement=False,
    key_cert_sign=True,
    crl_sign=True,
    encipher_only=False,
    decipher_only=False,
)


@dataclass(frozen=True)
class Party:
    """A host or an authority: a name with a key."""

    name: x509.Name
    key: Ed25519PrivateKey

    @property
    def key_pem(self) -> str:
        return self.key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def party(rng: Random, organisation: str, common_name: str) -> Party:
    parts = {NameOID.ORGANIZATION_NAME: organisation, NameOID.COMMON_NAME: common_name}
    name = x509.Name([x509.NameAttribute(oid, value) for oid, value in parts.items()])
    return Party(name, Ed25519PrivateKey.from_private_bytes(rng.randbytes(32)))


def pem(
    *items: x509.Certificate | x509.CertificateRevocationList | x509.CertificateSigningRequest,
) -> str:
    return "".join(item.public_bytes(Encoding.PEM).decode() for item in items)


def certify_authority(rng: Random, subject: Party, issuer: Party, span: Span) -> x509.Certificate:
    return (
        _draft(rng, subject, issuer, span)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(_SIGNS, critical=True)
        .sign(issuer.key, None)
    )


def certify_host(
    rng: Random,
    subject: Party,
    issuer: Party,
    span: Span,
    names: Sequence[str],
    purposes: Sequence[x509.ObjectIdentifier] = (SERVER,),
) -> x509.Certificate:
    return (
        _draft(rng, subject, issuer, span)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(_alternative_names(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage(purposes), critical=False)
        .sign(issuer.key, None)
    )


def signing_request(subject: Party, names: Sequence[str]) -> x509.CertificateSigningRequest:
    return (
        x509.CertificateSigningRequestBuilder(subject.name)
        .add_extension(_alternative_names(names), critical=False)
        .sign(subject.key, None)
    )


def revocation_list(
    issuer: Party, span: Span, serials: Sequence[int]
) -> x509.CertificateRevocationList:
    builder = (
        x509.CertificateRevocationListBuilder()
        .issuer_name(issuer.name)
        .last_update(span[0])
        .next_update(span[1])
        .add_extension(_signed_by(issuer), critical=False)
    )
    for serial in sorted(serials):
        entry = x509.RevokedCertificateBuilder(serial, span[0]).build()
        builder = builder.add_revoked_certificate(entry)
    return builder.sign(issuer.key, None)


def new_serial(rng: Random) -> int:
    return rng.randrange(2**60, 2**63)


def _draft(rng: Random, subject: Party, issuer: Party, span: Span) -> x509.CertificateBuilder:
    public = subject.key.public_key()
    return (
        x509.CertificateBuilder()
        .subject_name(subject.name)
        .issuer_name(issuer.name)
        .public_key(public)
        .serial_number(new_serial(rng))
        .not_valid_before(span[0])
        .not_valid_after(span[1])
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(public), critical=False)
        .add_extension(_signed_by(issuer), critical=False)
    )


def _signed_by(issuer: Party) -> x509.AuthorityKeyIdentifier:
    return x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer.key.public_key())


def _alternative_names(names: Sequence[str]) -> x509.SubjectAlternativeName:
    return x509.SubjectAlternativeName(
        x509.IPAddress(ip_address(name)) if name[-1].isdigit() else x509.DNSName(name)
        for name in names
    )
