// Any JSON value, shown as text.
//
// `look.link(id, look)` may give an element for a record's id. With `look.zone`, instants are shown on
// that zone's clocks; without, as they are stored.

import { button, fill, h, scroller } from "./dom.js";
import { clipped, counted, isInstant, readableTime, words } from "./wording.js";

const RECORD_ID = /^[A-Z]{1,6}-\d{1,12}$/;
const ID_IN_TEXT = /\b([A-Z]{1,6}-\d{4,12})\b/;
const LONG_TEXT = 20000;

export function isObject(value) {
  return value !== null && typeof value === "object" && !Array.isArray(value);
}

export function isBlank(value) {
  return value === null || value === undefined || value === "" || value.length === 0;
}

export function valueView(value, look = {}) {
  if (value === null || value === undefined) return h("span", { class: "faint" }, "—");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(value);
  if (isBlank(value)) return h("span", { class: "faint" }, value === "" ? "empty" : "none");
  if (typeof value === "string") return textView(value, look);
  if (isObject(value)) return fieldsView(value, look);
  if (value.every(isObject)) return rowsView(value, look);
  return h(
    "ul",
    { class: "inline" },
    value.map((item) => h("li", null, valueView(item, look))),
  );
}

function textView(text, look) {
  if (RECORD_ID.test(text)) return look.link?.(text, look) ?? h("span", { class: "id" }, text);
  if (isInstant(text)) {
    const shown = look.zone ? readableTime(text, look.zone) : text;
    return h("time", { datetime: text, title: text }, shown);
  }
  if (!look.link || text.length > LONG_TEXT) return longText(h("span", { class: "text" }), text);
  const linked = (part, at) => (at % 2 && look.link(part, { bare: true })) || part;
  return h("span", { class: "text" }, text.split(ID_IN_TEXT).map(linked));
}

function longText(element, text) {
  if (text.length <= LONG_TEXT) return fill(element, text);
  const all = button(`Show all ${counted(text.length, "character")}`, () => fill(element, text));
  return fill(element, clipped(text, LONG_TEXT), "\n", all);
}

/** `look.raw` keeps the fields' names as tools spell them. */
export function fieldName(name, look) {
  return look.raw ? name : words(name);
}

export function fieldsView(record, look = {}) {
  const pairs = Object.entries(record).map(([name, value]) => [
    h("dt", null, fieldName(name, look)),
    h("dd", null, valueView(value, look)),
  ]);
  return h("dl", { class: look.raw ? "fields raw" : "fields" }, pairs);
}

/**
 * Records that are part of a value, such as an invoice's lines, with nothing left out. The columns
 * are sorted, since a stored value and a new one may have their keys in different orders.
 */
export function rowsView(rows, look = {}) {
  const leads = (name) => ["id", "name", "description"].includes(name);
  const names = [...new Set(rows.flatMap(Object.keys))].sort().sort((a, b) => leads(b) - leads(a));
  const cells = rows.map((row) => names.map((name) => valueView(row[name], look)));
  return gridView(
    names.map((name) => fieldName(name, look)),
    cells,
  );
}

export function gridView(headers, rows, label = "Table") {
  const head = h(
    "tr",
    null,
    headers.map((header) => h("th", { scope: "col" }, header)),
  );
  const body = rows.map((cells) =>
    h(
      "tr",
      null,
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  return scroller(label, h("table", null, h("thead", null, head), h("tbody", null, body)));
}

export function jsonView(value) {
  const text = typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
  return longText(h("pre", { class: "code", tabindex: 0 }), text);
}

/** A call's arguments on one line. */
export function argumentsLine(args) {
  if (!isObject(args)) return clipped(JSON.stringify(args ?? null), 160);
  const given = Object.entries(args).filter(([, value]) => value !== null);
  const spelled = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  return clipped(given.map(([name, v]) => `${name}: ${clipped(spelled(v), 48)}`).join(" · "), 200);
}
