"""What imported rows become: their fields, ids and references, and the world that holds them."""

import json
import sys
from pathlib import Path

import pytest

import mockcorp
from mockcorp import MockcorpError
from mockcorp.cli import main
from mockcorp.worlds import folders
from mockcorp.worlds.exporting import export_world
from mockcorp.worlds.importing import ImportRefused, import_rows

SAMPLES = Path(__file__).parents[2] / "examples" / "data"
ACCOUNTS, CONTACTS, PEOPLE = "crm.accounts", "crm.contacts", "directory.people"


@pytest.fixture(scope="module")
def startup():
    with mockcorp.episode(world="startup") as ep:
        yield ep


@pytest.fixture
def load(tmp_path):
    def run(text, table=ACCOUNTS, out=None, world="startup", **options):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        return import_rows(tmp_path / "in.csv", table, out, world=world, **options)

    return run


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        monkeypatch.setattr(sys, "argv", ["mockcorp", "world", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        output = capsys.readouterr()
        assert ending.value.code == status, output
        return output

    return run


def values(done, name):
    return [row[name] for row in done.rows]


def custom(row):
    return {field["name"]: field["value"] for field in row["custom_fields"]}


def test_the_samples_chain_in_place_and_the_services_serve_them(cli, tmp_path):
    first = ("--table", ACCOUNTS, "--world", "startup", "--out", "acme")
    assert "Added 3 rows to crm.accounts" in cli("import", SAMPLES / "accounts.csv", *first).out
    (tmp_path / "acme" / "notes.txt").write_text("mine")
    cli("import", SAMPLES / "contacts.csv", "--table", CONTACTS, "--world", "acme", "--out", "acme")
    assert (tmp_path / "acme" / "notes.txt").read_text() == "mine"
    with mockcorp.episode(world="acme") as ep:
        for person, firm, country in (
            ("Jörg Müller", "Müller & Söhne Kältetechnik", "DE"),
            ("Priya Nair", "Harbour Fresh, Ltd", "GB"),
            ("Dale Whitcomb", "Prairie Cold Chain", "US"),
        ):
            (account,) = ep.rows(ACCOUNTS, name=firm)
            assert [c["name"] for c in ep.rows(CONTACTS, account_id=account["id"])] == [person]
            served = ep.call("crm_get_account", {"account_id": account["id"]}).body
            assert (served["name"], served["country"]) == (firm, country)


def test_the_same_file_gives_the_same_world(load, tmp_path):
    for name in ("one", "two"):
        load("name\nAcme\nZenith\n", out=tmp_path / name)
    assert (tmp_path / "one/world.json").read_bytes() == (tmp_path / "two/world.json").read_bytes()


def test_unknown_columns_become_custom_fields_with_a_notice(load):
    done = load("name,Shoe Size,Growth,Growth %,Unused\nAcme,007,5,6%,\nZenith,,,,\n")
    assert [custom(row) for row in done.rows] == [
        {"Shoe Size": "007", "Growth": "5", "Growth %": "6%"},
        {},
    ]
    assert 'Kept as custom fields: "Shoe Size", "Growth", "Growth %".' in done.notices


def test_a_table_without_custom_fields_says_what_it_left_out(load):
    done = load("id,name,Colour\ng-7,Chess club,red\n", "directory.groups")
    assert 'Left out "Colour", since directory.groups has no custom fields.' in done.notices
    assert any(notice.startswith('Replaced 1 id from "id"') for notice in done.notices)


def test_a_wrong_set_value_is_one_problem_and_hides_no_other(load):
    rows = "".join(f"Firm {n},DE\n" for n in range(30))
    with pytest.raises(ImportRefused) as refused:
        load(f"Name,Country\n{rows}Last,Atlantis\n", values={"tier": "gold", "owner": "Nemo"})
    assert sorted((one.row, one.column) for one in refused.value.problems) == [
        (2, "--set owner_id"),
        (2, "--set tier"),
        (32, "Country"),
    ]


def test_columns_can_be_mapped_and_values_set(load):
    done = load(
        "Firma,Status,Secret,City\nAcme,Hot,x,\nZenith,Cold,y,Lyon\n",
        columns={"firma": "name", "Status": "custom", "Secret": "skip"},
        values={"city": "Paris", "country": "France"},
    )
    assert values(done, "city") == ["Paris", "Lyon"]
    assert (done.rows[0]["name"], done.rows[0]["country"]) == ("Acme", "FR")
    assert custom(done.rows[0]) == {"Status": "Hot"}
    with pytest.raises(MockcorpError, match="the file has no column 'Firm'"):
        load("Firma\nAcme\n", columns={"Firm": "name"})
    with pytest.raises(MockcorpError, match="has no field 'nom'"):
        load("Firma\nAcme\n", columns={"Firma": "nom"})


def test_choices_booleans_and_lists_are_read_as_typed(load):
    done = load(
        "subject,priority,escalated,tags\n"
        'A,URGENT,Yes,"billing, vip"\nB, Low ,0,billing;vip\nC,n/a,,"[""a, b""]"\nD,,WAHR,\n',
        "tickets.tickets",
    )
    assert values(done, "priority") == ["urgent", "low", "normal", "normal"]
    assert values(done, "escalated") == [True, False, False, True]
    assert values(done, "tags") == [["billing", "vip"], ["billing", "vip"], ["a, b"], []]
    assert values(done, "description") == ["A", "B", "C", "D"]
    assert load("name,region\nAcme,UK & Ireland\n").rows[0]["region"] == "uk_ireland"


def test_optional_facts_are_not_invented_and_required_ones_follow_from_the_row(load):
    done = load("name,country\nMüller & Söhne,NL\n株式会社,JP\n")
    for name in ("industry", "city", "description", "registration_number"):
        assert values(done, name) == [None, None]
    assert values(done, "region") == ["europe", "asia_pacific"]
    assert all(domain.isascii() and "&" not in domain for domain in values(done, "domain"))
    assert 'Filled in region in 2 rows, with values such as "europe".' in done.notices
    assert done.related == {}


def test_a_name_is_never_made_up(load):
    with pytest.raises(ImportRefused, match='row 1, column "name": every account needs one'):
        load("city\nLyon\n")
    with pytest.raises(ImportRefused, match='row 3, column "Name": is empty'):
        load("Name,City\nAcme,Lyon\n,Nice\n")


def test_a_missing_parent_is_made_once_for_the_rows_that_share_it(load):
    done = load("name,email\nA,a@one.example\nB,b@two.example\nC,c@one.example\n", CONTACTS)
    domains = {row["id"]: row["domain"] for row in done.related[ACCOUNTS]}
    assert [domains[key] for key in values(done, "account_id")] == [
        "one.example",
        "two.example",
        "one.example",
    ]
    assert f"Made 2 related rows in crm.accounts: {', '.join(domains)}." in done.notices


def test_an_employee_gets_a_person_of_the_same_name(load):
    done = load("name,email\nAda Quill,ada@elsewhere.example\nBo Rask,\n", "hr.employees")
    people = {row["id"]: (row["name"], row["email"]) for row in done.related[PEOPLE]}
    assert [people[row["person_id"]] for row in done.rows] == [
        (row["name"], row["email"]) for row in done.rows
    ]


def test_an_invoice_with_only_a_total_gets_one_line_for_it(load, startup):
    account = startup.rows(ACCOUNTS)[0]["id"]
    (row,) = load(f"Customer,Amount\n{account},120.50\n", "finance.invoices").rows
    assert [(line["quantity"], line["unit_price"]) for line in row["lines"]] == [(1, "120.50")]


def test_an_invoices_number_and_date_are_its_id_and_its_day_of_issue(load):
    (row,) = load("Invoice Number,Date\n2026-0042,2026-01-05\n", "finance.invoices").rows
    assert (custom(row), row["issued_on"]) == ({"external_id": "2026-0042"}, "2026-01-05")


def test_a_free_id_is_kept_and_new_ids_come_after_it(load):
    done = load("id,name\n,Acme\nacc-7000,Zenith\nACC-0042,Orbit\n")
    assert values(done, "id") == ["ACC-7001", "ACC-7000", "ACC-7002"]
    assert [custom(row) for row in done.rows] == [{}, {}, {"external_id": "ACC-0042"}]


def test_a_taken_or_repeated_id_is_refused(load, startup, tmp_path):
    taken = startup.rows(ACCOUNTS)[0]["id"]
    with pytest.raises(ImportRefused, match=f'row 2, column "id": "{taken}" is taken'):
        load(f"id,name\n{taken},Acme\n")
    with pytest.raises(ImportRefused, match=r"row 3.*is also the id of row 2"):
        load("id,name\nx1,Acme\nx1,Zenith\n")
    (key,) = values(load("id,name\nx1,Acme\n", out=tmp_path / "w"), "id")
    with pytest.raises(ImportRefused, match=f"was imported before, as {key}"):
        load("id,name\nx1,Acme\n", world=tmp_path / "w")


def test_foreign_ids_that_differ_by_case_stay_apart(load, tmp_path):
    keys = values(load("id,name\n001a,Acme\n001A,Zenith\n", out=tmp_path / "w"), "id")
    done = load("name,AccountId\nB,001A\nA,001a\n", CONTACTS, world=tmp_path / "w")
    assert values(done, "account_id") == keys[::-1]


def test_a_reference_is_an_id_an_address_or_a_unique_name(load, startup):
    names = [row["name"] for row in startup.rows(PEOPLE)]
    owner = next(row for row in startup.rows(PEOPLE) if names.count(row["name"]) == 1)
    ways = [owner["id"], owner["email"].upper(), owner["name"].lower(), f"Me <{owner['email']}>"]
    done = load("name,Owner\n" + "".join(f"Acme,{way}\n" for way in ways))
    assert values(done, "owner_id") == [owner["id"]] * 4
    with pytest.raises(ImportRefused, match=r'row 2, column "Owner": "Nemo" is not an id'):
        load("name,Owner\nAcme,Nemo\n")


def test_rows_refer_to_later_rows_of_their_own_file_but_not_to_namesakes(load):
    done = load("Id,Name,Manager\n1,Ada Quill,2\n2,Bo Rask,Cy Vane\n3,Cy Vane,\n", PEOPLE)
    assert values(done, "manager_id") == [*values(done, "id")[1:], None]
    with pytest.raises(ImportRefused, match=r'row 2, column "Manager": "Bo Rask" could be P-'):
        load("Name,Manager\nAda Quill,Bo Rask\nBo Rask,\nBo Rask,\n", PEOPLE)


def test_an_event_keeps_its_own_clock_and_finds_its_attendees(load, startup):
    one, two = startup.rows(PEOPLE)[:2]
    done = load(
        "Title,Start,End,Time zone,Attendees\n"
        f"Review,2027-07-01 09:00,2027-07-01 10:00,Europe/Berlin,{one['email']}; {two['id']}\n",
        "calendar.events",
    )
    assert values(done, "starts_at") == ["2027-07-01T07:00:00Z"]
    assert values(done, "attendee_ids") == [[one["id"], two["id"]]]


def test_a_row_cannot_have_been_created_after_the_worlds_present(load, startup):
    text = "name,Created\nAcme,2099-01-01\n"
    with pytest.raises(ImportRefused, match=r'row 2, column "Created".*--clamp-future'):
        load(text)
    done = load(text, clamp_future=True)
    assert values(done, "created_at") == [f"{startup.world.now:%Y-%m-%dT%H:%M:%SZ}"]
    with pytest.raises(ImportRefused, match=r'row 2, column "Updated".*before the row was created'):
        load("name,Created,Updated\nAcme,2025-02-01,2025-01-01\n")


def test_the_invariants_that_new_rows_break_are_named_once(load, tmp_path):
    early = "name,Created,Updated\nAcme,1990-01-01,1990-01-01\n"
    done = load(early, out=tmp_path / "w")
    (problem,) = done.broken["crm.nothing_predates_its_cause"]
    assert problem.startswith(done.rows[0]["id"])
    assert any("crm.nothing_predates_its_cause" in notice for notice in done.notices)
    later = load("name\nZenith\n", world=tmp_path / "w")
    assert "crm.nothing_predates_its_cause" not in later.broken


def test_all_problems_are_reported_together_and_nothing_is_written(cli, tmp_path):
    (tmp_path / "in.csv").write_text("name,tier,country\n" + "A,gold,DE\n" * 30 + "B,,Narnia\n")
    words = ("import", "in.csv", "--table", ACCOUNTS, "--world", "startup", "--out", "w")
    lines = cli(*words, status=2).err.splitlines()
    assert lines[0] == "mockcorp: nothing was imported: in.csv has 31 problems"
    assert lines[1].startswith('  row 2, column "tier": "gold" is not a choice here; choose from')
    assert lines[20].startswith('  row 32, column "country"')
    assert lines[21:] == ["  and 11 more"]
    assert len(json.loads(cli(*words, "--json", status=2).out)["problems"]) == 31
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_a_dry_run_shows_the_rows_and_writes_nothing(cli, tmp_path):
    words = ("import", SAMPLES / "accounts.csv", "--table", ACCOUNTS, "--world", "startup")
    options = ("--dry-run", "--out", "w", "--set", "industry=a=b", "--column", "City=skip")
    rows = json.loads(cli(*words, *options, "--json").out)["rows"]
    assert [(row["industry"], row["city"]) for row in rows] == [("a=b", None)] * 3
    assert 'domain: "mueller-kaelte.example"' in cli(*words, "--dry-run").out
    assert not list(tmp_path.iterdir())
    assert "give --out DIR" in cli(*words, status=2).err
    assert "write it as FIELD=VALUE" in cli(*words, "--dry-run", "--set", "x", status=2).err


def test_a_missing_file_or_table_is_named(cli):
    assert (
        "cannot read no.csv"
        in cli("import", "no.csv", "--table", ACCOUNTS, "--dry-run", status=2).err
    )
    assert ACCOUNTS in cli("import", "no.csv", "--table", "accounts", "--dry-run", status=2).err


def test_the_export_command_writes_a_file_per_table(cli, tmp_path, startup):
    cli("export", "out", "--format", "CSV", "--world", "startup")
    assert {path.stem for path in (tmp_path / "out").iterdir()} == set(startup.world.tables)


def test_out_may_hold_a_world_but_nothing_else(load, tmp_path):
    with pytest.raises(MockcorpError, match="is not empty and holds no world"):
        load("name\nAcme\n", out=tmp_path)
    load("name\nAcme\n", out=tmp_path / "w")
    assert "Replaced the world in" in load("name\nZenith\n", out=tmp_path / "w").notices[-1]


def test_a_world_that_changed_meanwhile_is_not_overwritten(load, tmp_path):
    export_world(tmp_path / "w", world="startup")
    stale = folders.world_in(tmp_path / "w")
    load("name\nAcme\n", out=tmp_path / "w", world=tmp_path / "w")
    with pytest.raises(MockcorpError, match="another process has changed"):
        folders.write(tmp_path / "w", stale.files(), stale)
    with mockcorp.episode(world=str(tmp_path / "w")) as ep:
        assert ep.rows(ACCOUNTS, name="Acme")
