// The three panes in which a task is done: the tools, what one of them shows, and the request.

import { button, card, fill, h, pill } from "../web/dom.js";
import { toolMenu } from "../web/menu.js";
import { succeeded } from "../web/replies.js";
import { requiredBy, toolTitle } from "../web/toolkit.js";
import { argumentsLine } from "../web/values.js";
import { words } from "../web/wording.js";
import { Workbench } from "../web/workbench.js";

const RECENT = 40;
const TASK_TOOLS = [
  ["task_finish", "Finish…", "primary"],
  ["task_ask", "Ask the requester…"],
  ["task_wait", "Wait…"],
  ["task_get", "Notifications"],
  ["task_refresh_auth", "Renew session"],
];
const TIPS = [
  "Each list or record that you open is one call. Going back makes none, and keeps what you typed.",
  "The company's clock moves a second with each call, and when you wait.",
  "A service may fail or be slow, as real ones are. Nothing is retried for you.",
];

export class Desk {
  constructor(seat, tools, calls, call) {
    this.conversation = seat.conversation;
    this.bench = new Workbench(tools, {
      zone: seat.actor.timezone,
      call: async (tool, args) => this.note(await call(tool, args)),
    });
    const { bench } = this;
    const { kit } = bench;
    this.prompt = h("p", { class: "prompt text" });
    this.title = h("h2");
    this.recent = h("ol", { class: "recent" });
    for (const earlier of calls) if (succeeded(this.note(earlier))) kit.remember(earlier.reply);
    const actions = TASK_TOOLS.map(([name, label, kind]) =>
      button(label, () => bench.open(kit.named(name)), kind));
    const history = h("details", { class: "tucked" }, h("summary", null, "Earlier calls"), this.recent);
    const brief = [this.title, this.prompt, h("div", { class: "actions" }, actions), history];
    const ofServices = kit.tools.filter((tool) => tool.service !== "task");
    const menu = toolMenu(bench, ofServices, (tool) => bench.open(tool));
    this.element = h(
      "div",
      { class: "panes desk" },
      h("div", { class: "pane side" }, menu),
      h("main", { class: "pane" }, bench.stage),
      h("aside", { class: "pane side brief", "aria-label": "Your task" },
        h("div", { class: "stack snug" }, brief)),
    );
  }

  note(call) {
    const tool = this.bench.kit.named(call.tool);
    if (!tool) return call;
    const line = [
      h("span", null, toolTitle(tool)),
      h("span", { class: "faint grow clip" }, argumentsLine(call.args)),
      succeeded(call) ? tool.writes && pill("done", "good") : pill(call.status || "no reply", "bad"),
    ];
    this.recent.prepend(h("li", null, button(line, () => this.bench.revisit(call))));
    this.recent.children[RECENT]?.remove();
    return call;
  }

  update({ prompt, part }) {
    if (this.prompt.textContent !== prompt) fill(this.prompt, prompt);
    fill(this.title, part > 1 ? `Your task, part ${part}` : "Your task");
  }

  home() {
    const { bench } = this;
    const service = ([name, about]) => {
      const lists = bench.kit.tools.filter(
        (tool) => tool.service === name && !tool.writes && !requiredBy(tool).length,
      );
      const buttons = lists.map((tool) =>
        button(words(toolTitle(tool).replace(/^(List|Get) /, "")), () => bench.open(tool)));
      return card(words(name), h("p", { class: "hint" }, about), h("div", { class: "actions" }, buttons));
    };
    bench.display(h(
      "div",
      { class: "stack" },
      h("h1", { class: "title", tabindex: -1 }, "Your systems"),
      h("div", { class: "tiles" }, Object.entries(bench.kit.services).map(service)),
      h("ul", { class: "tips" }, TIPS.map((tip) => h("li", null, tip))),
    ));
  }
}
