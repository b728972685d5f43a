// Every tool as a form. A call is made only on a press: going back or forth never makes one.

import { described } from "./controls.js";
import { button, fill, h, notice, pill } from "./dom.js";
import { schemaForm } from "./forms.js";
import { labelOf } from "./records.js";
import { recordView, replyView, succeeded } from "./replies.js";
import { requiredBy, Toolkit, toolTitle } from "./toolkit.js";
import { fieldsView } from "./values.js";
import { words } from "./wording.js";

const KEPT_VIEWS = 60;
const MECHANICS = ["idempotency_key", "expected_version", "cursor"];

export class Workbench {
  /** `call(name, args)` resolves to `{ tool, args, status, reply }`. */
  constructor(tools, { call, zone }) {
    Object.assign(this, { call, zone, kit: new Toolkit(tools), busy: false });
    this.views = new Map();
    this.drafts = new Map();
    this.offsets = new Map();
    this.look = { zone, link: (id, look) => this.link(id, look) };
    this.problems = h("div", { class: "problems" });
    this.place = h("div");
    this.stage = h("div", { class: "stack tight stage" }, this.problems, this.place);
  }

  /** Shows the view that the browser's history has come back to, if it is one of this bench's. */
  resume() {
    const view = this.views.get(history.state?.view);
    if (view) this.display(view);
    return Boolean(view);
  }

  display(view) {
    fill(this.problems);
    fill(this.place, view);
    this.ondisplay?.(view.dataset.tool);
    view.querySelector(".title")?.focus({ preventScroll: true });
    this.stage.closest(".pane")?.scrollTo(0, 0);
  }

  push(view) {
    const key = Math.random();
    this.views.set(key, view);
    if (this.views.size > KEPT_VIEWS) this.views.delete(this.views.keys().next().value);
    history.pushState({ view: key }, "");
    this.display(view);
  }

  link(id, { bare } = {}) {
    const { kit } = this;
    const route = kit.getter(id) ?? kit.finder(id) ?? (kit.seen.has(id) && {});
    if (!route) return null;
    const label = !bare && labelOf(kit.seen.get(id));
    const follow = () => (route.tool ? this.run(route.tool, route.args) : this.recall(id));
    return button([h("span", { class: "id" }, id), label && ` ${label}`], follow, "link");
  }

  recall(id) {
    const title = h(
      "h1",
      { class: "title", tabindex: -1 },
      words(this.kit.tableOf(id).split(".")[1]),
    );
    const head = h(
      "header",
      { class: "stack tight" },
      title,
      notice("warn", "This is as a reply last showed it, and may be out of date."),
    );
    const card = h("section", { class: "card" }, recordView(this.kit.seen.get(id), this));
    this.push(h("div", { class: "stack snug" }, head, card));
  }

  /** A read that lacks nothing is made at once. Anything else shows its form. */
  open(tool, args = {}, record = null) {
    const ready = !tool.writes && requiredBy(tool).every((name) => name in args);
    return ready ? this.run(tool, args) : this.prepare(tool, args, record);
  }

  /** A tool's form, as it was left if it was begun before. */
  prepare(tool, args = {}, record = null) {
    const edited = tool.method === "PATCH" && record?.id === args[tool.subjects[0]] ? record : null;
    const key = JSON.stringify([tool.name, args, edited]);
    if (!this.drafts.has(key)) this.drafts.set(key, this.toolView(tool, args, { record: edited }));
    this.push(this.drafts.get(key));
  }

  /** Whether a form holds typing that has not been sent. */
  get hasDraft() {
    return [...this.drafts.values()].some((view) => view.dataset.typed);
  }

  /** The view of a call that was made earlier. */
  revisit(call) {
    const tool = this.kit.named(call.tool);
    if (tool) this.push(this.toolView(tool, call.args, { call }));
  }

  async run(tool, args) {
    try {
      this.revisit(await this.send(tool, args));
    } catch (error) {
      fill(this.problems, notice("bad", error.message));
    }
  }

  async send(tool, args) {
    if (this.busy) throw new Error("Another call is under way.");
    this.busy = true;
    this.stage.setAttribute("aria-busy", "true");
    try {
      const call = await this.call(tool.name, args);
      if (succeeded(call)) this.kit.remember(call.reply);
      return call;
    } finally {
      this.busy = false;
      this.stage.removeAttribute("aria-busy");
    }
  }

  toolView(tool, args, { record = null, call = null }) {
    const { cursor, ...values } = args;
    const result = h("div", { class: "result" }, call && replyView(call, tool, this));
    const onsubmit = async (given) => {
      const made = await this.send(tool, given);
      for (const input of form.querySelectorAll("[name]")) {
        input.ariaInvalid = made.reply?.error?.fields?.[input.name] ? "true" : null;
      }
      // What was refused stays in its form, to be corrected or sent again.
      if (!succeeded(made)) {
        fill(result, replyView(made, tool, this));
        return result.scrollIntoView({ block: "nearest" });
      }
      for (const [key, draft] of this.drafts) if (draft === view) this.drafts.delete(key);
      if (tool.writes)
        fill(view, head, notice("good", "This was sent, and accepted."), sentView(given));
      else fill(result, call && replyView(call, tool, this));
      return this.revisit(made);
    };
    const sentView = (sent) => h("div", { class: "card" }, fieldsView(sent, this.look));
    const filters = !tool.writes && tool.service !== "task";
    const form = schemaForm(tool.input_schema, {
      values,
      record,
      onsubmit,
      zone: this.zone,
      careful: tool.writes,
      submit: tool.input_schema.properties.q ? "Search" : toolTitle(tool),
      suggestions: (name) => this.kit.suggestions(tool, name),
      tucked: (name) => {
        if (filters) return name !== "q" && "Filters and options";
        return MECHANICS.includes(name) && "Safe retries";
      },
    });
    const listing = filters && Array.isArray(call?.reply?.items) && !tool.subjects.length;
    const answered = call && succeeded(call) && !listing && !("sql" in args);
    const again = h("summary", null, tool.writes ? "What was sent" : "Look again");
    const open = h("div", { class: "card" }, form);
    const asking = answered
      ? h("details", { class: "tucked" }, again, tool.writes ? sentView(args) : open)
      : open;
    const title = h("h1", { class: "title", tabindex: -1 }, toolTitle(tool));
    const tags = [pill(words(tool.service)), tool.writes && pill("writes", "warn")];
    const head = h(
      "header",
      null,
      h("div", { class: "bar" }, title, tags),
      h("p", { class: "hint" }, described(tool.description)),
    );
    const parts = answered || !filters ? [result, asking] : [asking, result];
    const view = h("div", { class: "stack snug", "data-tool": tool.name }, head, parts);
    if (tool.writes) form.addEventListener("input", () => (view.dataset.typed = "yes"));
    return view;
  }
}
