// The agent's calls and the world's events, in the order in which they took effect.

import { changeList } from "./changes.js";
import { button, disclosure, emptyState, fill, h, notice, pill, segmented } from "./dom.js";
import { argumentsLine, jsonView } from "./values.js";
import { counted, wallTime, words } from "./wording.js";

const ROWS_AT_ONCE = 300;
const isEvent = (item) => "after_call" in item;
const went = (call) => call.status >= 200 && call.status < 300;
const TIMELINE_FILTERS = {
  All: () => true,
  Writes: (item) => item.writes,
  Faults: (item) => item.fault,
  Refused: (item) => !isEvent(item) && !item.fault && !went(item),
  Colleagues: isEvent,
};

export function statusPill(status) {
  return pill(status || "no reply", went({ status }) ? "good" : "bad");
}

function labelled(title, view) {
  return h("div", null, h("p", { class: "hint" }, title), view);
}

function changesPart(changes, look) {
  return changes.length > 0 && labelled("Changes", changeList(changes, look));
}

function callBody(call, look) {
  const hidden = call.writes && call.applied && call.fault && !went(call);
  const remarks = [
    hidden && "The write took effect, though the agent was told otherwise or nothing.",
    call.replayed &&
      "Its idempotency key brought back an earlier reply, so nothing was done twice.",
    call.outdated && "This reply was out of date.",
    call.retry_after && `The agent was asked to wait ${counted(call.retry_after, "second")}.`,
  ].filter(Boolean);
  const sides = [
    labelled("Arguments", jsonView(call.args)),
    labelled("Reply", jsonView(call.reply)),
  ];
  return [
    remarks.length > 0 && notice("warn", remarks.join(" ")),
    h("div", { class: "pair" }, sides),
    changesPart(call.changes, look),
  ];
}

function timeCell(at) {
  return h("time", { class: "when", datetime: at, title: at }, wallTime(at).slice(11));
}

function callRow(call, look, load) {
  const changed = call.changes.length ?? call.changes;
  const summary = [
    h("span", { class: "number" }, call.number),
    timeCell(call.at),
    h("span", { class: "tool" }, call.tool),
    h("span", { class: "faint grow clip" }, argumentsLine(call.args)),
    changed > 0 && pill(counted(changed, "change"), "info"),
    call.replayed && pill("replayed"),
    call.fault && pill(`fault: ${words(call.fault).toLowerCase()}`, "warn"),
    statusPill(call.status),
  ];
  const kinds = ["step", call.fault && "faulted", call.writes && "write"].filter(Boolean);
  const body = async () => callBody(load ? await load(call.number) : call, look);
  return disclosure({ class: kinds.join(" "), "data-call": call.number }, summary, body);
}

function eventRow(event, look) {
  const summary = [
    h("span", { class: "number", "aria-hidden": "true" }, "◆"),
    timeCell(event.at),
    h("span", { class: "tool" }, event.tool ?? event.name),
    h("span", { class: "faint grow clip" }, event.notice ?? argumentsLine(event.args)),
    event.changes.length > 0 && pill(counted(event.changes.length, "change"), "info"),
    event.refusal && pill("refused", "bad"),
    pill(event.tool ? `colleague ${event.actor_name ?? event.actor}` : "timer", "other"),
  ];
  return disclosure({ class: "step event" }, summary, () => [
    event.refusal && notice("bad", event.refusal),
    event.notice && labelled("The agent is told", h("p", { class: "text" }, event.notice)),
    event.tool && labelled("Arguments", jsonView(event.args)),
    changesPart(event.changes, look),
  ]);
}

export class Timeline {
  /**
   * With `load(number)`, a call may come without its reply and with its changes counted.
   * `before(call)` may give something to show above a call, such as what the model said.
   */
  constructor({ look = {}, load = null, before = null } = {}) {
    Object.assign(this, { look, load, before, filter: TIMELINE_FILTERS.All });
    const choices = Object.keys(TIMELINE_FILTERS).map((name) => [name, name]);
    const filters = segmented("Show", choices, (name) => {
      this.filter = TIMELINE_FILTERS[name];
      this.show(ROWS_AT_ONCE);
    });
    this.tally = h("span", { class: "faint" });
    this.list = h("div", { class: "timeline" });
    const bar = h("div", { class: "bar" }, filters, this.tally);
    this.element = h("div", { class: "stack tight" }, bar, this.list);
    this.clear();
  }

  clear() {
    this.items = [];
    this.show(ROWS_AT_ONCE);
  }

  /** Rows that are shown stay as they are, so that what is open or in focus remains so. */
  add(calls, events) {
    const place = (item) => (isEvent(item) ? item.after_call + 0.5 : item.number);
    const fresh = [...calls, ...events].sort((a, b) => place(a) - place(b));
    if (!fresh.length) return;
    this.items = this.items.concat(fresh);
    if (!this.last || this.shown + fresh.length > this.room + ROWS_AT_ONCE) this.show(this.room);
    else this.append(fresh.filter(this.filter));
  }

  show(room) {
    const matching = this.items.filter(this.filter);
    const hidden = Math.max(matching.length - room, 0);
    const earlier = button(`Show earlier (${hidden.toLocaleString("en")} more)`, () => {
      this.show(room + ROWS_AT_ONCE);
      this.list.querySelector("button, summary").focus();
    });
    const none = emptyState(this.items.length ? "None of this kind." : "No calls yet.");
    fill(this.list, hidden > 0 && earlier, !matching.length && none);
    Object.assign(this, { room, shown: 0, last: null, part: 1 });
    this.append(matching.slice(hidden));
  }

  append(items) {
    for (const item of items) {
      const day = item.at.slice(0, 10);
      const divider = (text) => this.list.append(h("p", { class: "divider" }, text));
      if (day !== this.last?.at.slice(0, 10)) divider(`${day}, in UTC`);
      if (item.part > this.part) divider(`Part ${(this.part = item.part)}`);
      const above = !isEvent(item) && this.before?.(item);
      if (above) this.list.append(above);
      this.list.append((isEvent(item) ? eventRow : callRow)(item, this.look, this.load));
      this.last = item;
    }
    this.shown += items.length;
    const events = this.items.filter(isEvent).length;
    const faults = this.items.filter((item) => item.fault).length;
    const counts = [
      [this.items.length - events, "call"],
      [faults, "fault"],
      [events, "event"],
    ];
    fill(this.tally, counts.map((pair) => counted(...pair)).join(" · "));
  }
}
