// Lists of records, and files.

import { button, fill, h, scroller } from "./dom.js";
import { fieldName, fieldsView, isBlank, isObject, jsonView, valueView } from "./values.js";
import { clipped, counted } from "./wording.js";

const NAMING = ["name", "title", "subject", "summary", "filename", "description", "body", "memo"];
const BOOKKEEPING = ["updated_at", "version"];
const BRIEF = 22;
const PICTURES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

export function labelOf(record) {
  const name = NAMING.find((each) => typeof record?.[each] === "string" && record[each]);
  return name ? clipped(record[name], 80) : null;
}

export function isTelling([name, value]) {
  return !BOOKKEEPING.includes(name) && !isBlank(value);
}

/** The field that names whose a record is, such as `sender_name`. */
export function isWho(name) {
  return name === "author" || name.endsWith("_name");
}

/** What tells rows apart comes first. Columns in which no row has anything are left out. */
function columnsOf(rows, leading) {
  const names = [...new Set(rows.flatMap(Object.keys))].filter((name) =>
    rows.some((row) => isTelling([name, row[name]])),
  );
  const naming = NAMING.find((name) => names.includes(name));
  const brief = (name) => rows.every((row) => JSON.stringify(row[name] ?? "").length <= BRIEF);
  const rank = (name) => {
    if (name === "id" || name === naming) return name === "id" ? 0 : 1;
    if (isWho(name) || name === "status" || name === leading) return 2;
    if (["total", "amount", "currency"].includes(name) || name.startsWith("due_")) return 2.5;
    if (/_ids?$/.test(name)) return 5;
    return brief(name) ? 3 : 4;
  };
  return names.sort((a, b) => rank(a) - rank(b));
}

function cellView(value, look) {
  if (Array.isArray(value) && value.some(isObject)) return counted(value.length, "item");
  if (isObject(value)) return clipped(JSON.stringify(value), 120);
  if (isBlank(value)) return valueView(null);
  if (Array.isArray(value) && value.length > 3)
    return [cellView(value[0], look), ` +${value.length - 1}`];
  return valueView(typeof value === "string" ? clipped(value, 160) : value, look);
}

/**
 * A line for each record. `header(name)` may give a column's header, and `expand(row)` what a
 * button at the start of the line reveals. The column named `leading` stays near the front.
 */
export function recordTable(rows, look, { label, header, expand, leading } = {}) {
  const names = columnsOf(rows, leading);
  const head = names.map(
    (name) => header?.(name) ?? h("th", { scope: "col" }, fieldName(name, look)),
  );
  const line = (row, at) => {
    const cells = names.map((name) => {
      const own = name === "id" && look.rowLink?.(row.id);
      const view = own || cellView(row[name], name === "id" ? { ...look, bare: true } : look);
      return h("td", null, h("div", { class: "cell" }, view));
    });
    let revealed = null;
    const toggle = button(
      "▸",
      () => {
        revealed?.remove();
        const whole =
          !revealed && h("td", { colspan: names.length + 1 }, h("div", null, expand(row)));
        revealed = whole ? h("tr", { class: "revealed" }, whole) : null;
        if (revealed) element.after(revealed);
        toggle.setAttribute("aria-expanded", Boolean(revealed));
      },
      "link toggle",
    );
    toggle.setAttribute("aria-label", `Details of ${row.id ?? `row ${at + 1}`}`);
    toggle.setAttribute("aria-expanded", false);
    const element = h("tr", null, expand && h("td", null, toggle), cells);
    return element;
  };
  const corner = expand && h("th", { scope: "col" }, h("span", { class: "unseen" }, "Details"));
  const parts = [h("thead", null, h("tr", null, corner, head)), h("tbody", null, rows.map(line))];
  const frame = scroller(label ?? "Records", h("table", { class: "records" }, parts));
  return h("div", null, beyondView(frame, head), frame);
}

/** Names the columns that are out of sight, since one of them may be the one that matters. */
function beyondView(frame, headers) {
  const note = h("p", { class: "hint beyond clip" });
  const update = () => {
    const edge = frame.getBoundingClientRect().right + 1;
    const cut = headers.filter((header) => header.getBoundingClientRect().right > edge);
    fill(
      note,
      cut.length > 0 && `Further right: ${cut.map((header) => header.textContent).join(", ")}`,
    );
    note.hidden = frame.scrollWidth <= frame.clientWidth;
    frame.classList.toggle("cut", cut.length > 0);
  };
  frame.addEventListener("scroll", update, { passive: true });
  new ResizeObserver(() => requestAnimationFrame(update)).observe(frame);
  return note;
}

/** A file is only ever shown as a picture or as text, or saved. The browser never opens it. */
function fileView({ name, media_type: type, content_base64: encoded }) {
  let bytes;
  try {
    bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
  } catch {
    return jsonView(encoded);
  }
  const address = (as) => URL.createObjectURL(new Blob([bytes], { type: as }));
  const saving = {
    class: "button",
    href: address("application/octet-stream"),
    download: name ?? "file",
  };
  const picture = PICTURES.includes(type) && {
    class: "picture",
    src: address(type),
    alt: name ?? "",
  };
  return h(
    "div",
    { class: "stack tight" },
    picture && h("img", picture),
    /^text\/|json/.test(type) && jsonView(new TextDecoder().decode(bytes)),
    h("div", { class: "bar" }, h("a", saving, "Save the file")),
  );
}

/** Its file or its long texts first, then its other fields, then the names of the empty ones. */
export function recordFields(record, look) {
  const { content_base64: encoded, ...rest } = record;
  const own = { ...look, link: (id, how) => (id === record.id ? null : look.link?.(id, how)) };
  const kindOf = ([name, value]) => {
    if (isBlank(value)) return "blank";
    return typeof value === "string" && (name === "body" || value.includes("\n"))
      ? "long"
      : "short";
  };
  const { blank = [], long = [], short = [] } = Object.groupBy(Object.entries(rest), kindOf);
  const passage = ([name, text]) =>
    h(
      "div",
      null,
      h("p", { class: "hint" }, fieldName(name, look)),
      h("p", { class: "passage" }, valueView(text, own)),
    );
  return h(
    "div",
    { class: "stack snug" },
    typeof encoded === "string" && encoded !== "" && fileView(record),
    long.map(passage),
    short.length > 0 && fieldsView(Object.fromEntries(short), own),
    blank.length > 0 &&
      h("p", { class: "hint" }, "Empty: ", blank.map(([n]) => fieldName(n, look)).join(", ")),
  );
}
