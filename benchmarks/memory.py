"""The server's resident memory with many live episodes, and over many that come and go."""

import tempfile

import psutil
from serving import Client, Served, serving, show

GB = 1e9
LEAD = {"name": "Ada Berg", "email": "ada@berg.example", "company": "Berg"}
WRITES = (
    ("/crm/v1/leads", LEAD | {"country": "NO", "region": "europe"}),
    ("/tickets/v1/tickets", {"subject": "Printer", "description": "It smokes."}),
    ("/email/v1/messages", {"to": ["ada@berg.example"], "subject": "Hello", "body": "Hello."}),
)
READS = ("/crm/v1/accounts", "/tickets/v1/tickets", "/directory/v1/people/P-1001")


def resident(server: Served) -> float:
    return float(psutil.Process(server.process.pid).memory_info().rss)


def use(control: Client, agent: Client, *, writing: bool) -> str:
    opened = control.ask("POST", "/episodes", {})
    for path, body in WRITES if writing else ((path, None) for path in READS):
        agent.ask("POST" if writing else "GET", path, body, opened["token"])
    return str(opened["id"])


def live(label: str, episodes: int, target: float, *, writing: bool) -> None:
    with serving() as server:
        control, agent, idle = server.control(), server.agent(), resident(server)
        for _ in range(episodes):
            use(control, agent, writing=writing)
        used = resident(server) / GB
    against = f"{idle / GB:.2f} GB idle; target {target}"
    show(f"{episodes:,} live episodes that {label}", f"{used:.2f} GB", against, used <= target)


def churn(episodes: int) -> None:
    with tempfile.TemporaryDirectory() as folder, serving(f"--state={folder}") as server:
        control, agent, early = server.control(), server.agent(), 0.0
        for number in range(1, episodes + 1):
            control.ask("DELETE", f"/episodes/{use(control, agent, writing=number % 10 == 0)}")
            early = resident(server) if number == episodes // 10 else early
        late = resident(server)
    against = f"{early / 1e6:.0f} MB after the first tenth"
    label = f"{episodes:,} episodes opened, used and closed"
    show(label, f"{late / 1e6:.0f} MB", against, late <= early * 1.05)


def main() -> None:
    live("have only read", 10_000, 1, writing=False)
    live("wrote to three services", 2_000, 3, writing=True)
    churn(50_000)


if __name__ == "__main__":
    main()
