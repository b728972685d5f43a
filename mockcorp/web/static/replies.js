// A tool's reply, as lists and records that lead on to other tools.

import { button, disclosure, emptyState, fill, h, notice, segmented } from "./dom.js";
import { attempt } from "./forms.js";
import { isTelling, isWho, labelOf, recordFields, recordTable } from "./records.js";
import { toolTitle } from "./toolkit.js";
import { gridView, isBlank, isObject, jsonView, valueView } from "./values.js";
import { counted, words } from "./wording.js";

export function succeeded({ status, reply }) {
  return status >= 200 && status < 300 && isObject(reply);
}

function failureView({ status, reply, retry_after: pause }, tool, bench) {
  const message = typeof reply?.error?.message === "string" && reply.error.message;
  const lost = status ? "The reply is unreadable." : "No whole reply arrived.";
  const what = status >= 300 ? `Error ${status}.` : !message && lost;
  const unsure = tool.writes && (status < 300 || status >= 500);
  const doubt = unsure && " It may have taken effect all the same: look before you send it again.";
  const problems = h("div", { class: "problems" });
  const wait =
    pause &&
    button(`Let ${counted(pause, "second")} pass`, () =>
      attempt(wait, problems, async () => {
        const waited = await bench.send(bench.kit.named("task_wait"), { seconds: pause });
        const told = waited.reply?.notifications;
        const news = told?.length > 0 && valueView(told, bench.look);
        const done = succeeded(waited) && [notice("info", "That time has passed."), news];
        fill(problems, done || failureView(waited, {}, bench));
      }),
    );
  return [
    notice("bad", what && h("strong", null, what, " "), message, doubt),
    !message && !isBlank(reply) && jsonView(reply),
    wait && [h("div", null, wait), problems],
  ];
}

function actionsView(record, bench, current) {
  const uses = bench.kit.uses(record.id).filter(({ tool, own }) => !(own && tool === current));
  const home = bench.kit.tableOf(record.id)?.split(".")[0];
  const action = (label) => (use) =>
    button(label(use), () => bench.open(use.tool, use.args, record));
  const by = ({ tool, argument }) =>
    `${toolTitle(tool)} (${words(argument.replace(/_ids?$/, "")).toLowerCase()})`;
  const near = ({ tool }) => tool.service === home && (!tool.writes || !tool.subjects.length);
  const [own, others] = [uses.filter((use) => use.own), uses.filter((use) => !use.own)];
  const further = [
    ...Map.groupBy(
      others.filter((use) => !near(use)),
      (use) => use.tool.service,
    ),
  ];
  const group = ([service, members]) => [
    h("dt", null, words(service)),
    h("dd", { class: "actions" }, members.map(action(by))),
  ];
  const buttons = [
    own.map(action(({ tool }) => toolTitle(tool))),
    others.filter(near).map(action(by)),
  ];
  return [
    buttons.flat().length > 0 && h("div", { class: "actions" }, buttons),
    further.length > 0 &&
      disclosure({ class: "tucked" }, "Use it elsewhere", () =>
        h("dl", { class: "fields" }, further.map(group)),
      ),
  ];
}

export function recordView(record, bench, current = null) {
  const label = labelOf(record);
  const id = typeof record.id === "string" && h("span", { class: "id faint" }, record.id);
  const heading = (label || id) && h("h2", null, h("span", { class: "text" }, label), " ", id);
  const actions = actionsView(record, bench, current);
  return h("div", { class: "stack snug" }, heading, actions, recordFields(record, bench.look));
}

/** Messages and comments are for reading, so each is shown whole. */
function cardsView(items, bench) {
  const bare = { ...bench.look, bare: true };
  const one = ({ id, body, created_at: at, ...rest }) => {
    const who = Object.keys(rest).find((name) => isWho(name) && rest[name]);
    const telling = Object.entries(rest).filter(
      (f) => isTelling(f) && f[1] !== false && f[0] !== who,
    );
    const fact = ([name, value]) => {
      const nested = Array.isArray(value) && value.some(isObject);
      const view = valueView(value, bare);
      return h(
        "div",
        { class: nested && "whole" },
        h("dt", null, words(name)),
        h("dd", null, view),
      );
    };
    const head = [
      who && h("strong", { class: "text" }, String(rest[who])),
      at && h("span", { class: "hint" }, valueView(at, bare)),
      id && valueView(id, bare),
    ];
    const facts = telling.length > 0 && h("dl", { class: "facts" }, telling.map(fact));
    return h(
      "article",
      null,
      h("div", { class: "bar" }, head),
      body && h("p", null, valueView(body, bare)),
      facts,
    );
  };
  return h("div", { class: "cards" }, items.map(one));
}

function pageView(call, tool, bench) {
  const { items, total, next_cursor: cursor, nextCursor, ...rest } = call.reply;
  const next = cursor ?? nextCursor;
  const skipped = call.args.cursor ? bench.offsets.get(call.args.cursor) : 0;
  if (next) bench.offsets.set(next, skipped + items.length);
  const list = h("div");
  const expand = (row) => recordView(row, bench);
  const views = {
    Table: () => recordTable(items, bench.look, { label: toolTitle(tool), expand }),
    Cards: () => cardsView(items, bench),
  };
  const first = items.some((item) => typeof item.body === "string") ? "Cards" : "Table";
  const show = (name) => fill(list, items.length ? views[name]() : emptyState("Nothing matches."));
  show(first);
  const onward = () =>
    next && button("Next page", () => bench.run(tool, { ...call.args, cursor: next }));
  const range = skipped > 0 ? `${skipped + 1}–${skipped + items.length}` : items.length;
  const shown = `${range} of ${counted(total ?? items.length, "result")}`;
  const choices = Object.keys(views).map((name) => [name, name]);
  const bar = [
    h("span", { class: "faint grow" }, shown),
    segmented("Show as", choices, show, first),
  ];
  return [
    Object.keys(rest).length > 0 && recordFields(rest, bench.look),
    h("div", { class: "bar" }, bar, onward()),
    list,
    first === "Cards" && next && h("div", { class: "bar end" }, onward()),
  ];
}

function taskView({ notifications, time, interrupted, next_part: next }, tool, bench) {
  if (tool.service !== "task") return null;
  if (next?.prompt) {
    const follows = notice("info", "That part is finished, and there is a follow-up request.");
    return [follows, h("p", { class: "prompt text" }, next.prompt)];
  }
  if (!notifications) return null;
  const one = ({ at, text }) =>
    h(
      "article",
      null,
      h("p", { class: "hint" }, valueView(at, bench.look)),
      h("p", null, valueView(text, bench.look)),
    );
  return [
    h(
      "p",
      null,
      "It is ",
      valueView(time, bench.look),
      ".",
      interrupted && " A notification cut the wait short.",
    ),
    notifications.length
      ? h("div", { class: "cards" }, notifications.map(one))
      : h("p", { class: "faint" }, "Nothing new."),
  ];
}

function successView(call, tool, bench) {
  const { reply } = call;
  const own = taskView(reply, tool, bench);
  if (own) return own;
  const sought =
    Array.isArray(reply.items) && reply.items.find((item) => item?.id && item.id === call.args.q);
  if (sought && reply.items.length === 1) return recordView(sought, bench);
  if (Array.isArray(reply.items) && reply.items.every(isObject) && !("id" in reply)) {
    return pageView(call, tool, bench);
  }
  const { columns, rows, ...rest } = reply;
  if (Array.isArray(columns) && Array.isArray(rows) && rows.every(Array.isArray)) {
    const cells = rows.map((row) => row.map((value) => valueView(value, bench.look)));
    return [
      gridView(
        columns.map((c) => c?.name ?? c),
        cells,
        "Rows",
      ),
      recordFields(rest, bench.look),
    ];
  }
  return [
    tool.writes && notice("good", "Done."),
    recordView(reply, bench, tool.writes ? null : tool),
  ];
}

export function replyView(call, tool, bench) {
  const view = succeeded(call) ? successView(call, tool, bench) : failureView(call, tool, bench);
  const raw = disclosure({ class: "tucked" }, "The call as JSON", () => jsonView(call));
  return h("section", { class: "card stack snug reply", "aria-label": "Reply" }, view, raw);
}
