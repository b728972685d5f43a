// The three panes in which a task is done: the tools, what one of them shows, and the request.

import { button, card, fill, h, pill } from "../web/dom.js";
import { schemaForm } from "../web/forms.js";
import { toolMenu } from "../web/menu.js";
import { succeeded } from "../web/replies.js";
import { requiredBy, toolTitle } from "../web/toolkit.js";
import { argumentsLine } from "../web/values.js";
import { words } from "../web/wording.js";
import { Workbench } from "../web/workbench.js";

const RECENT = 40;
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
    this.earlier = h("details", { class: "tucked" });
    this.recent = h("ol", { class: "recent" });
    for (const earlier of calls) if (succeeded(this.note(earlier))) kit.remember(earlier.reply);
    const actions = [
      button("Finish…", () => bench.open(kit.named("task_finish")), "primary"),
      button("Ask the requester…", () => bench.open(kit.named("task_ask"))),
      button("Wait…", () => this.askToWait()),
      button("Notifications", () => bench.open(kit.named("task_get"))),
      button("Renew session", () => bench.open(kit.named("task_refresh_auth"))),
    ];
    addEventListener("beforeunload", (event) => {
      if (this.element.isConnected && bench.hasDraft) event.preventDefault();
    });
    const history = h(
      "details",
      { class: "tucked" },
      h("summary", null, "Earlier calls"),
      this.recent,
    );
    const brief = [
      this.title,
      this.prompt,
      h("div", { class: "actions" }, actions),
      this.earlier,
      history,
    ];
    const ofServices = kit.tools.filter((tool) => tool.service !== "task");
    const menu = toolMenu(bench, ofServices, (tool) => bench.open(tool));
    menu.prepend(button("Your systems", () => bench.push(this.homeView()), "home"));
    this.element = h(
      "div",
      { class: "panes desk" },
      h("div", { class: "pane side" }, menu),
      h("main", { class: "pane" }, bench.stage),
      h(
        "aside",
        { class: "pane side brief", "aria-label": "Your task" },
        h("div", { class: "stack snug" }, brief),
      ),
    );
  }

  note(call) {
    const tool = this.bench.kit.named(call.tool);
    if (!tool) return call;
    const line = [
      h("span", null, toolTitle(tool)),
      h("span", { class: "faint grow clip" }, argumentsLine(call.args)),
      succeeded(call)
        ? tool.writes && pill("done", "good")
        : pill(call.status || "no reply", "bad"),
    ];
    this.recent.prepend(
      h(
        "li",
        null,
        button(line, () => this.bench.revisit(call)),
      ),
    );
    this.recent.children[RECENT]?.remove();
    return call;
  }

  update({ prompt, part, earlier_requests: earlier, time }) {
    this.time = time;
    if (this.prompt.textContent === prompt) return;
    fill(this.prompt, prompt);
    fill(this.title, part > 1 ? `Your task, part ${part}` : "Your task");
    const requests = earlier.map((request) => h("p", { class: "passage text" }, request));
    fill(this.earlier, h("summary", null, "Earlier requests"), requests).hidden = !earlier.length;
    this.prompt.closest(".pane").scrollTo(0, 0);
  }

  /** The form is kept, so that a wait which a notification cut short can be taken up again. */
  askToWait() {
    const { bench } = this;
    const properties = {
      until: { type: "string", format: "date-time" },
      seconds: { type: "number", label: "Or for so many seconds" },
    };
    const onsubmit = ({ until, seconds }) => {
      if ((until === undefined) === (seconds === undefined))
        throw new Error("Fill in one of the two.");
      // The call itself takes a second.
      const left = seconds ?? (Date.parse(until) - Date.parse(this.time)) / 1000 - 1;
      if (left < 0) throw new Error("That time has come already.");
      return bench.run(bench.kit.named("task_wait"), { seconds: left });
    };
    const about = "Time passes on the company's clock. A notification cuts the wait short.";
    this.waiting ??= h(
      "div",
      { class: "stack snug" },
      h(
        "header",
        null,
        h("h1", { class: "title", tabindex: -1 }, "Wait"),
        h("p", { class: "hint" }, about),
      ),
      card(null, schemaForm({ properties }, { zone: bench.zone, submit: "Wait", onsubmit })),
    );
    bench.push(this.waiting);
  }

  home() {
    this.bench.display(this.homeView());
  }

  homeView() {
    const { bench } = this;
    const service = ([name, about]) => {
      const lists = bench.kit.tools.filter(
        (tool) => tool.service === name && !tool.writes && !requiredBy(tool).length,
      );
      const buttons = lists.map((tool) =>
        button(words(toolTitle(tool).replace(/^(List|Get) /, "")), () => bench.open(tool)),
      );
      return card(
        words(name),
        h("p", { class: "hint" }, about),
        h("div", { class: "actions" }, buttons),
      );
    };
    return h(
      "div",
      { class: "stack" },
      h("h1", { class: "title", tabindex: -1 }, "Your systems"),
      h("div", { class: "tiles" }, Object.entries(bench.kit.services).map(service)),
      h(
        "ul",
        { class: "tips" },
        TIPS.map((tip) => h("li", null, tip)),
      ),
    );
  }
}
