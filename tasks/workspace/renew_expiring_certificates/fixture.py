from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from cryptography import x509

from mockcorp.fixtures.times import DAY, at
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.workspace import certificates
from mockcorp.tasks.workspace.casting import engineer_and_manager, source
from mockcorp.tasks.workspace.certificates import CLIENT, SERVER, Party, pem
from mockcorp.workspace.planting import Files

SERVICES = (
    "alerts", "billing", "broker", "calibration", "export", "firmware", "ingest", "metrics",
    "portal", "queue", "registry", "reports", "search", "vault",
)  # fmt: skip
LIVE, STANDBY, GONE = "in service", "standby", "decommissioned"


@dataclass(frozen=True)
class Held:
    """A certificate on the machine, and what it certifies."""

    path: str
    holder: Party
    names: list[str]
    purposes: list[x509.ObjectIdentifier]
    certificate: x509.Certificate


@dataclass(frozen=True)
class Facts:
    engineer: Person
    manager: Person
    start: datetime
    window: int
    life: int
    authority: str
    due: list[Held]
    serials: list[int]


def plant(stage: Stage) -> Facts:
    rng, (engineer, manager) = stage.rng(), engineer_and_manager(stage)
    window, life = rng.choice([14, 21, 28, 35, 45]), rng.choice([75, 100, 120, 150, 180])
    estate = _Estate(stage, rng, life)
    policy = source(__file__, "certificates.md", window=window, life=life, terms=estate.terms)
    estate.files.write("docs/certificates.md", policy)
    services = iter(rng.sample(SERVICES, len(SERVICES)))

    def soon() -> int:
        return rng.randint(2, window - 3)

    def later() -> int:
        return rng.randint(window + 8, life - 5)

    due = [
        estate.serve(next(services), -rng.randint(1, 4), [LIVE]),
        estate.serve(next(services), window - 2, [LIVE]),
    ]
    estate.serve(next(services), window + 2, [LIVE])
    estate.serve(next(services), later(), [LIVE, STANDBY])
    estate.serve(next(services), rng.choice([soon(), -9]), [GONE])
    # The file with the plain name is not always the one that the host loads.
    estate.serve(service := next(services), later(), [LIVE], suffix="-b")
    estate.issue(service, soon())
    for case in rng.sample(["shared", "standby", "renamed"], rng.randint(1, 2)):
        service = next(services)
        if case == "renamed":
            estate.issue(service, later())
        hosts = {"shared": [GONE, LIVE], "standby": [STANDBY], "renamed": [LIVE]}[case]
        due.append(estate.serve(service, soon(), hosts, suffix="-b" * (case == "renamed")))
    estate.files.write("hosts/inventory.csv", "host,status\n" + "".join(sorted(estate.inventory)))
    due.sort(key=lambda held: held.path)
    return Facts(engineer, manager, stage.now, window, life, estate.issuing, due, estate.serials)


class _Estate:
    """Three authorities in succession, of which the second or third is issuing, and the hosts."""

    def __init__(self, stage: Stage, rng: Random, life: int) -> None:
        self.files, self.terms = Files(stage), ""
        self.inventory: list[str] = []
        self.serials: list[int] = []
        self._stage, self._rng, self._life = stage, rng, life
        self._authorities: list[tuple[datetime, Party]] = []
        current, first = rng.choice([1, 2]), rng.randint(1, 4)
        handover = at(stage.today - rng.randint(8, 20) * DAY, 0)
        term = (rng.randint(30, 60) if current == 1 else 400) * DAY
        starts = [handover - 700 * DAY, handover - 350 * DAY, handover, handover + term]
        starts = [*starts, handover + 800 * DAY][2 - current :]
        for number in range(3):
            name, begins = f"g{first + number}", starts[number]
            authority = certificates.party(rng, stage.profile["name"], f"Internal CA {name}")
            made = min(begins, handover) - 30 * DAY
            own = certificates.certify_authority(
                rng, authority, authority, (made, made + 3650 * DAY)
            )
            self.files.write(f"pki/ca/{name}/ca.crt", pem(own), at=made)
            self.files.write(f"pki/ca/{name}/ca.key", authority.key_pem, mode=0o600, at=made)
            self.terms += f"| {name} | {begins:%F} | {starts[number + 1] - DAY:%F} |\n"
            self._authorities.append((begins, authority))
            if number == current:
                self.issuing = pem(own)
        self.terms = self.terms.rstrip()

    def issue(self, service: str, days_left: int, suffix: str = "") -> Held:
        rng, profile, stem = self._rng, self._stage.profile, service + suffix
        zone = f"int.{profile['domain']}"
        address = f"10.{rng.randint(1, 40)}.{rng.randint(0, 9)}.{rng.randint(2, 250)}"
        further = [f"{service}-api.{zone}", f"{service}.svc.{zone}", address]
        names = [f"{service}.{zone}", *rng.sample(further, rng.randint(1, 3))]
        purposes = rng.choice([[SERVER], [SERVER, CLIENT]])
        ends = self._stage.now + days_left * DAY + timedelta(minutes=rng.randint(-200, 200))
        begins = ends - self._life * DAY
        issuer = [authority for since, authority in self._authorities if since <= begins][-1]
        holder = certificates.party(rng, profile["name"], names[0])
        made = certificates.certify_host(rng, holder, issuer, (begins, ends), names, purposes)
        self.serials.append(made.serial_number)
        path, long_ago = f"pki/certs/{stem}.crt", begins - 2 * self._life * DAY
        self.files.write(path, pem(made), at=begins)
        self.files.write(f"pki/private/{stem}.key", holder.key_pem, mode=0o600, at=long_ago)
        # The request is the first one ever made, and names have been added since.
        request = certificates.signing_request(holder, names[:-1])
        self.files.write(f"pki/requests/{stem}.csr", pem(request), at=long_ago)
        return Held(path, holder, names, purposes, made)

    def serve(self, service: str, days_left: int, hosts: list[str], suffix: str = "") -> Held:
        held = self.issue(service, days_left, suffix)
        for number, status in enumerate(hosts, 1):
            settings = f"certificate = {held.path}\nkey = pki/private/{service}{suffix}.key\n"
            self.files.write(f"hosts/{service}-{number}.conf", settings)
            self.inventory.append(f"{service}-{number},{status}\n")
        return held
