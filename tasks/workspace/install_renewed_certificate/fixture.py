from dataclasses import dataclass
from datetime import datetime
from random import Random

from cryptography import x509

from mockcorp.fixtures.tickets import quiet_customers
from mockcorp.fixtures.times import DAY, add_weekdays, at
from mockcorp.services.directory.models import Person
from mockcorp.services.tickets.models import Ticket
from mockcorp.staging import Stage
from mockcorp.tasks.workspace import casting, certificates
from mockcorp.tasks.workspace.certificates import Party, pem
from mockcorp.workspace.planting import Files

from .vendor import Vendor

FLAWS = ("revoked", "no_key", "missing_name", "not_yet_valid", "untrusted")


@dataclass(frozen=True)
class Site:
    name: str
    hosts: list[str]
    holder: Party
    installed: str

    @property
    def folder(self) -> str:
        return f"etc/tls/{self.name}"


@dataclass(frozen=True)
class Delivery:
    order: str
    flaw: str | None
    holder: Party
    chain: list[x509.Certificate]
    """The certificate, and those above it up to the root."""


@dataclass(frozen=True)
class Facts:
    agent: Person
    manager: Person
    ticket: Ticket
    site: Site
    deliveries: list[Delivery]
    """The site's own, in the order in which they came."""
    others: list[str]


def plant(stage: Stage) -> Facts:
    rng, (agent, manager) = stage.rng(), casting.support_agent_and_manager(stage)
    accounts, machine = quiet_customers(stage, 2), _Machine(stage, rng)
    expired = at(add_weekdays(stage.today, -1) - DAY, 12)
    site = machine.host(casting.slug(accounts[0].name), expired)
    other = machine.host(casting.slug(accounts[1].name), expired + rng.randint(20, 40) * DAY)

    flaws: list[str | None] = list(rng.sample(FLAWS, 4))
    if rng.random() < 0.7:
        flaws[rng.randrange(3)] = None
    ages = sorted(rng.sample(range(5, 25), 4), reverse=True)
    deliveries = [machine.deliver(site, flaw, age) for flaw, age in zip(flaws, ages, strict=True)]
    # This one is fit too, and nobody has asked for it.
    machine.deliver(other, None, rng.randint(2, 4))
    machine.finish()

    text = (
        f"Our gateways can no longer reach {site.hosts[1]}, and browsers warn us off "
        f"{site.hosts[0]}. Both say that the certificate has expired. Can you put this right?"
    )
    ticket = casting.report(stage, accounts[0], agent, "Certificate errors on our site", text)
    return Facts(agent, manager, ticket, site, deliveries, [accounts[1].name, other.name])


class _Machine:
    def __init__(self, stage: Stage, rng: Random) -> None:
        self._stage, self._rng, self._files = stage, rng, Files(stage)
        self._vendor, self._life = Vendor(rng, stage.now), rng.choice([90, 120, 199]) * DAY
        self._orders = iter(rng.sample(range(10_000, 99_999), 5))
        self._keys = iter(rng.sample(range(0x1000, 0xFFFF), 6))
        self._listed: list[str] = []

    def host(self, name: str, ends: datetime) -> Site:
        first = f"{name}.{self._stage.profile['domain']}"
        hosts, holder, former = [first, f"gw.{first}"], self._party(first), self._vendor.former
        begins = ends - self._life
        own = self._vendor.certify(holder, hosts, (begins, ends), former)
        site = Site(name, hosts, holder, pem(own, *former.chain[:-1]))
        chain, key = f"{site.folder}/chain.pem", f"{site.folder}/key.pem"
        self._files.write(chain, site.installed, at=begins)
        self._files.write(key, holder.key_pem, mode=0o600, at=begins)
        settings = f"names = {' '.join(hosts)}\nchain = {chain}\nkey = {key}\n"
        self._files.write(f"etc/sites/{name}.conf", settings)
        return site

    def deliver(self, site: Site, flaw: str | None, age: int) -> Delivery:
        rng, vendor, first = self._rng, self._vendor, site.hosts[0]
        came, holder = at(self._stage.today - age * DAY, 12), self._party(first)
        if flaw != "no_key":
            if rng.random() < 1 / 4:
                holder = site.holder
            else:
                self._keep(holder)
        names = rng.choice([site.hosts, [first, f"*.{first}"]])
        if flaw == "missing_name":
            # A wildcard stands for one label only.
            names = [first, rng.choice([f"*.{first.partition('.')[2]}", f"gateway.{first}"])]
        begins = came + 40 * DAY * (flaw == "not_yet_valid")
        by = vendor.staging if flaw == "untrusted" else vendor.issuing
        made = vendor.certify(holder, names, (begins, begins + self._life), by)
        if flaw == "revoked":
            vendor.revoked.append(made)
        order = f"ORD-{next(self._orders)}"
        self._files.write(f"incoming/{order}.crt", vendor.wrap(made, by), at=came)
        self._listed.append(f"{came:%F},{order},{site.name}\n")
        return Delivery(order, flaw, holder, [made, *by.chain])

    def finish(self) -> None:
        files = self._files
        self._keep(self._party("unused"))
        listed = "delivered,order,site\n" + "".join(self._listed)
        files.write("incoming/deliveries.csv", listed, at=self._stage.now - DAY)
        root = self._vendor.publish(files)
        files.write("docs/tls.md", casting.source(__file__, "tls.md", root=root))
        files.write("bin/front", casting.source(__file__, "front"), mode=0o755)

    def _party(self, host: str) -> Party:
        return certificates.party(self._rng, self._stage.profile["name"], host)

    def _keep(self, holder: Party) -> None:
        path, made = f"pki/keys/{next(self._keys):x}.key", self._rng.randint(26, 40) * DAY
        self._files.write(path, holder.key_pem, mode=0o600, at=self._stage.now - made)
