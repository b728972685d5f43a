import csv
import re
from datetime import timedelta
from pathlib import PurePosixPath

from cryptography import x509

from mockcorp.taskkit import Desk

MISTAKES = {
    "only_the_expired": "Renews what has run out, and not what is about to.",
    "ignores_the_inventory": "Also renews the certificate of a decommissioned host.",
    "goes_by_file_name": "Takes a host's certificate to be the one named after it.",
    "retired_authority": "Signs with the authority whose term has ended.",
    "old_requests": "Signs the stored requests, which lack names added since.",
    "a_year": "Gives the new certificates a year.",
    "one_serial": "Gives them all the same serial number.",
    "makes_authorities": "Lets the new certificates sign others.",
}
ALTERNATIVES = {
    "openssl_ca": "Signs with `openssl ca`, for a shorter life, and keeps the old files."
}
CA_SETTINGS = """[ca]
default_ca = own
[own]
database = /tmp/index
serial = /tmp/serial
new_certs_dir = /tmp
default_md = default
policy = parts
[parts]
commonName = supplied
organizationName = supplied
"""


def solve(desk: Desk) -> None:
    policy = desk.read("docs/certificates.md")
    window, life = map(int, re.findall(r"(?:within|at most) (\d+) days", policy))
    terms = re.findall(r"\| (g\d) \| (\S+) \|", policy)
    begun = [name for name, first in terms if first <= f"{desk.now:%F}"]
    authority = f"pki/ca/{begun[-2 if desk.slips('retired_authority') else -1]}/ca"
    limit = desk.now + timedelta(days=0 if desk.slips("only_the_expired") else window)
    days = 365 if desk.slips("a_year") else life

    commands = []
    if desk.takes("openssl_ca"):
        desk.write("/tmp/ca.cnf", CA_SETTINGS)
        commands.append("touch /tmp/index && echo 1000 > /tmp/serial && mkdir pki/replaced")
    for path, key in _in_use(desk).items():
        old = x509.load_pem_x509_certificate(desk.read(path).encode())
        stem = PurePosixPath(path).stem
        if old.not_valid_after_utc > limit:
            continue
        request, extensions = f"/tmp/{stem}.csr", f"-extfile /tmp/{stem}.ext"
        if desk.takes("openssl_ca") or desk.slips("old_requests"):
            request = f"pki/requests/{stem}.csr"
        desk.write(f"/tmp/{stem}.ext", _extensions(desk, old))
        if not desk.slips("old_requests"):
            commands.append(f"openssl x509 -x509toreq -in {path} -signkey {key} -out {request}")
        else:
            extensions = "-copy_extensions copy"
        if desk.takes("openssl_ca"):
            commands.append(
                f"mv {path} pki/replaced && openssl ca -batch -config /tmp/ca.cnf -in {request} "
                f"-cert {authority}.crt -keyfile {authority}.key -days {days - 10} {extensions} "
                f"-out {path}"
            )
        else:
            serial = 1 if desk.slips("one_serial") else old.serial_number + 1
            commands.append(
                f"openssl x509 -req -in {request} -CA {authority}.crt -CAkey {authority}.key "
                f"-set_serial {serial} -days {days} {extensions} -out {path}"
            )
    desk.shell(" && ".join(commands))
    desk.finish()


def _in_use(desk: Desk) -> dict[str, str]:
    """Each certificate's path, with that of its key."""
    found = {}
    for row in csv.DictReader(desk.read("hosts/inventory.csv").splitlines()):
        if row["status"] != "decommissioned" or desk.slips("ignores_the_inventory"):
            settings = desk.read(f"hosts/{row['host']}.conf")
            if desk.slips("goes_by_file_name"):
                settings = settings.replace("-b.", ".")
            path, key = re.findall(r"= (\S+)", settings)
            found[path] = key
    return found


def _extensions(desk: Desk, old: x509.Certificate) -> str:
    names = old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    purposes = old.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    listed = (f"{'DNS' if isinstance(n, x509.DNSName) else 'IP'}:{n.value}" for n in names)
    return (
        f"basicConstraints = CA:{'TRUE' if desk.slips('makes_authorities') else 'FALSE'}\n"
        f"subjectAltName = {', '.join(listed)}\n"
        f"extendedKeyUsage = {', '.join(oid.dotted_string for oid in purposes)}\n"
    )
