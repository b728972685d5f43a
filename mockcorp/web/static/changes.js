// A diff, field by field.

import { button, disclosure, emptyState, h, pill } from "./dom.js";
import { isBlank, valueView } from "./values.js";
import { counted } from "./wording.js";

const STAMPS = ["id", "created_at", "updated_at", "version"];
const KIND_TONES = { added: "good", changed: "info", removed: "bad" };
const CHANGES_AT_ONCE = 100;

function differingFields({ before, after }) {
  return Object.keys(after ?? before).filter((name) => {
    if (STAMPS.includes(name)) return false;
    if (!before || !after) return !isBlank((after ?? before)[name]);
    return JSON.stringify(before[name]) !== JSON.stringify(after[name]);
  });
}

/** Two long texts, with only the stretch in which they differ marked. */
function markedStretch(was, is) {
  const [a, b] = [was, is].map((text) => text.split(/(?<=\s)/));
  let start = 0;
  let end = 0;
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start += 1;
  while (end < shorter - start && a.at(-1 - end) === b.at(-1 - end)) end += 1;
  const marked = (parts, tag) => {
    const stop = parts.length - end;
    const middle = parts.slice(start, stop).join("");
    const around = [parts.slice(0, start).join(""), parts.slice(stop).join("")];
    return h("span", { class: "text" }, around[0], middle && h(tag, null, middle), around[1]);
  };
  return [marked(a, "del"), marked(b, "ins")];
}

function fieldCells({ before, after }, name, look) {
  if (!before || !after) return h("td", { colspan: 2 }, valueView((after ?? before)[name], look));
  const [was, is] = [before[name], after[name]];
  const long = [was, is].every((value) => typeof value === "string" && value.length > 60);
  const views = long
    ? markedStretch(was, is)
    : [h("del", null, valueView(was, look)), h("ins", null, valueView(is, look))];
  return views.map((view) => h("td", null, view));
}

function fieldTable(change, look) {
  const names = differingFields(change);
  if (!names.length) return emptyState("Only its version and time stamps differ.");
  const columns = change.kind === "changed" ? ["Field", "Before", "After"] : [];
  const rows = names.map((name) => {
    const blamed = change.kind === "changed" && change.unexplained?.includes(name);
    const header = h("th", { scope: "row" }, name, blamed && pill("unexpected", "bad"));
    return h("tr", null, header, fieldCells(change, name, look));
  });
  const head = h(
    "tr",
    null,
    columns.map((column) => h("th", { scope: "col" }, column)),
  );
  const widths = h("colgroup", null, h("col"), h("col"), h("col"));
  const parts = [widths, columns.length > 0 && h("thead", null, head), h("tbody", null, rows)];
  return h("table", { class: "moves" }, parts);
}

/** Side effects and colleagues' changes start closed, since they do not decide a grade. */
export function changeView(change, look = {}) {
  const own = change.by !== "world" && !change.derived;
  const summary = [
    pill(change.kind, KIND_TONES[change.kind]),
    h("span", { class: "id" }, change.table),
    h("strong", { class: "id" }, change.key),
    h("span", { class: "faint grow clip" }, differingFields(change).join(", ")),
    change.reason && pill(change.reason, "bad"),
    change.call && h("span", { class: "faint" }, `call ${change.call}, ${change.tool}`),
    change.derived && pill("side effect"),
    change.by === "world" && pill("colleague or timer", "info"),
  ];
  const open = own || Boolean(change.reason);
  return disclosure({ class: "change", open }, summary, () => fieldTable(change, look));
}

export function changeList(changes, look = {}) {
  const list = h("div", { class: "stack tight" });
  const showFrom = (start) => {
    const end = start + CHANGES_AT_ONCE;
    const views = changes.slice(start, end).map((change) => changeView(change, look));
    list.append(...views);
    if (start) views[0].firstChild.focus();
    if (end >= changes.length) return;
    const more = button(`Show more of the other ${counted(changes.length - end, "change")}`, () => {
      more.remove();
      showFrom(end);
    });
    list.append(more);
  };
  showFrom(0);
  return list;
}

export function diffView(changes, look = {}) {
  if (!changes.length) return emptyState("Nothing has changed.");
  const groups = [
    ["By the agent", changes.filter((c) => c.by !== "world" && !c.derived)],
    ["Side effects of the agent's calls", changes.filter((c) => c.by !== "world" && c.derived)],
    ["By colleagues and timers", changes.filter((c) => c.by === "world")],
  ].filter(([, members]) => members.length);
  const section = ([title, members]) => {
    const heading = h("h2", null, title, " ", pill(members.length));
    return h("section", null, heading, changeList(members, look));
  };
  return h("div", { class: "stack" }, groups.map(section));
}
