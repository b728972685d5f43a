// Every table of every service, as it stands in this episode. Looking makes no call.

import { button, card, emptyState, fill, h, notice, pill } from "../web/dom.js";
import { groupedMenu } from "../web/menu.js";
import { recordFields, recordTable } from "../web/records.js";
import { clipped, counted, words } from "../web/wording.js";

const PAGE = 50;

export class DataTab {
  constructor({ id, client, home, link }) {
    Object.assign(this, { id, client, home, link, showings: 0 });
    this.side = h("div");
    this.place = h("div", { class: "stack snug" });
    this.box = h("input", { type: "search", class: "grow" });
    const onsubmit = (event) => {
      event.preventDefault();
      this.go(this.table, { ...(this.table && this.query), q: this.box.value, offset: "" });
    };
    const form = h(
      "form",
      { class: "bar", role: "search", onsubmit },
      this.box,
      h("button", null, "Search"),
    );
    this.element = h(
      "div",
      { class: "split" },
      this.side,
      h("div", { class: "stack snug" }, form, this.place),
    );
  }

  address(subject, query = {}) {
    const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value));
    return `#/${this.id}/data${subject ? `/${subject}` : ""}${given.size ? `?${given}` : ""}`;
  }

  go(subject, query) {
    const address = this.address(subject, query);
    if (address === location.hash) this.show(subject, this.query);
    else location.hash = address;
  }

  lookWith(labels) {
    const link = (key, { bare } = {}) =>
      Object.hasOwn(labels, key)
        ? this.link(key, !bare && labels[key] && clipped(labels[key], 48))
        : null;
    return { raw: true, link, rowLink: (key) => link(key, { bare: true }) };
  }

  async show(subject, query) {
    const showing = (this.showings += 1);
    const table = subject?.includes(".") ? subject : null;
    const counts = await this.client.get(`${this.home}/tables`);
    let view;
    try {
      if (table) view = await this.tableView(table, query);
      else if (subject) view = await this.recordView(subject);
      else view = query.q ? await this.searchView(query.q) : this.servicesView(counts);
    } catch (error) {
      view = notice("bad", error.message);
    }
    if (showing !== this.showings) return;
    Object.assign(this, { table, query });
    this.drawMenu(counts);
    const label = table ? `Search ${table}` : "Search every service";
    Object.assign(this.box, { value: query.q ?? "", placeholder: label, ariaLabel: label });
    const held = this.place.contains(document.activeElement) && document.activeElement.textContent;
    fill(this.place, view);
    if (held === false) return;
    const same = [...this.place.querySelectorAll("button:enabled")].find(
      (b) => b.textContent === held,
    );
    (same ?? this.place.querySelector("[tabindex]"))?.focus();
  }

  drawMenu(counts) {
    if (!this.menu) {
      const entry = (name) =>
        h(
          "a",
          { href: this.address(name), "data-key": name },
          words(name.split(".")[1]),
          h("span", { class: "hint" }),
        );
      const groups = [...this.byService(counts)].map(([service, names]) => [
        words(service),
        names.map(entry),
      ]);
      this.menu = groupedMenu("Find a table", groups);
      fill(this.side, this.menu.element);
    }
    for (const entry of this.side.querySelectorAll("[data-key]")) {
      fill(entry.lastChild, counts[entry.dataset.key].toLocaleString("en"));
    }
    this.menu.mark(this.table);
  }

  byService(counts) {
    return Map.groupBy(Object.keys(counts).sort(), (name) => name.split(".")[0]);
  }

  servicesView(counts) {
    const service = ([name, tables]) => {
      const link = (table) =>
        h("a", { href: this.address(table) }, table.split(".")[1].replaceAll("_", " "));
      const rows = tables.reduce((sum, table) => sum + counts[table], 0);
      const links = h(
        "ul",
        { class: "inline" },
        tables.map((table) => h("li", null, link(table))),
      );
      return card([words(name), " ", pill(counted(rows, "row"))], links);
    };
    return h("div", { class: "tiles" }, [...this.byService(counts)].map(service));
  }

  async searchView(q) {
    const found = await this.client.get(`${this.home}/search`, { q });
    const hit = ({ id, label, field, excerpt }) => [
      h("a", { class: "id", href: this.address(id) }, id),
      h("span", { class: "clip" }, label),
      h(
        "span",
        { class: "faint clip" },
        excerpt !== label && field !== "id" && field && `${field}: ${excerpt}`,
      ),
    ];
    const group = ({ table, total, items }) =>
      card(
        [
          h("a", { href: this.address(table, { q }) }, table),
          " ",
          pill(counted(total, "match", "matches")),
        ],
        h("div", { class: "hits" }, items.map(hit)),
      );
    return found.length ? found.map(group) : emptyState("No row has all of these words.");
  }

  async tableView(table, query) {
    const path = `${this.home}/tables/${encodeURIComponent(table)}`;
    const { items, total, labels } = await this.client.get(path, { ...query, limit: PAGE });
    const [offset, sort] = [Number(query.offset ?? 0), query.sort ?? "id"];
    const header = (name) => {
      const order = { [name]: "ascending", [`-${name}`]: "descending" }[sort];
      const by = () =>
        this.go(table, { ...query, offset: "", sort: order === "ascending" ? `-${name}` : name });
      return h("th", { scope: "col", "aria-sort": order }, button(name, by, "link"));
    };
    const turn = (label, to, possible) =>
      Object.assign(
        button(label, () => this.go(table, { ...query, offset: to })),
        { disabled: !possible },
      );
    const range = items.length ? `${offset + 1}–${offset + items.length} of ` : "";
    const bar = [
      h("h2", { tabindex: -1 }, table),
      query.field && pill(`${query.field}: ${query.refers_to}`, "info"),
      h("span", { class: "faint grow" }, range, counted(total, "row")),
      turn("Previous", Math.max(offset - PAGE, 0), offset > 0),
      turn("Next", offset + PAGE, offset + PAGE < total),
    ];
    const rows = items.length
      ? recordTable(items, this.lookWith(labels), {
          label: table,
          header,
          leading: sort.replace("-", ""),
        })
      : emptyState("No rows.");
    return h("section", { class: "card stack tight" }, h("div", { class: "bar" }, bar), rows);
  }

  async recordView(key) {
    const found = await this.client.get(`${this.home}/records/${encodeURIComponent(key)}`);
    const label = h("span", { class: "text" }, clipped(found.label ?? key, 80));
    const home = h("a", { class: "id", href: this.address(found.table) }, found.table);
    const head = h("div", { class: "bar" }, h("h2", { tabindex: -1 }, label), home);
    const referrer = ({ table, field, total }) =>
      h(
        "a",
        { class: "button", href: this.address(table, { field, refers_to: key }) },
        `${table} · ${field} `,
        pill(total.toLocaleString("en")),
      );
    const referrers = found.referred_to_by.map(referrer);
    return [
      h(
        "section",
        { class: "card stack snug" },
        head,
        recordFields(found.row, this.lookWith(found.labels)),
      ),
      referrers.length > 0 && card("Referred to by", h("div", { class: "actions" }, referrers)),
    ];
  }
}
