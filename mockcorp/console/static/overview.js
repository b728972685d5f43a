// What an episode is, and the two ways to steer it: its faults and its clock.

import { button, card, fill, h, pill } from "../web/dom.js";
import { attempt, schemaForm } from "../web/forms.js";
import { argumentsLine, gridView } from "../web/values.js";
import { counted, readableTime, words } from "../web/wording.js";

const STEPS = [
  ["1 minute", 60],
  ["1 hour", 3600],
  ["1 day", 86400],
  ["1 week", 604800],
];

function rulesView(plan) {
  if (!plan) return h("p", { class: "faint" }, "Every call gets through.");
  const row = ({ fault, ...rest }) => [
    pill(words(fault).toLowerCase(), "warn"),
    argumentsLine(rest) || "every call",
  ];
  return gridView(["Fault", "When"], plan.rules.map(row), "Rules");
}

function cuesView(cues) {
  if (!cues.length) return h("p", { class: "faint" }, "Nothing is scheduled.");
  const when = ({ at, after, delay }) =>
    at ? readableTime(at) : `${counted(delay, "second")} after ${argumentsLine(after ?? {})}`;
  const what = (cue) =>
    h("span", { class: "text" }, cue.tool ? h("code", null, cue.tool) : cue.notify);
  return gridView(
    ["When", "Who", "What"],
    cues.map((cue) => [when(cue), cue.actor, what(cue)]),
    "Scheduled",
  );
}

export class Overview {
  constructor(page) {
    this.page = page;
    this.shown = new Map();
    const places = ["prompt", "rules", "time", "cues"].map((name) => [name, h("div")]);
    this.places = Object.fromEntries(places);
    const { prompt, cues } = this.places;
    const colleagues = !page.catalogue.addresses && card("What colleagues have yet to do", cues);
    const left = [card("Prompt", prompt), colleagues];
    const columns = [left, [this.faults(), this.clock(), this.connecting()]];
    this.element = h(
      "div",
      { class: "overview" },
      columns.map((c) => h("div", { class: "stack" }, c)),
    );
    this.update(page.episode);
  }

  /** Only what has changed is drawn again, so that text which somebody is selecting stays. */
  update({ prompt, faults, time, clock, actor, scheduled }) {
    const draw = (name, state, make) => {
      if (this.shown.get(name) !== JSON.stringify(state)) fill(this.places[name], make());
      this.shown.set(name, JSON.stringify(state));
    };
    draw("prompt", prompt, () => h("p", { class: "prompt text" }, prompt));
    draw("cues", scheduled, () => cuesView(scheduled));
    draw("rules", faults, () => {
      for (const choice of this.profiles)
        choice.ariaPressed = choice.textContent === (faults?.name ?? "none");
      return rulesView(faults);
    });
    const runs = {
      virtual: "moves a second with each call",
      real: "follows real time",
      fixed: "stands still until you move it",
    };
    draw("time", time, () => [
      h("p", null, h("strong", null, `${readableTime(time)} UTC`)),
      h(
        "p",
        { class: "hint" },
        `${readableTime(time, actor.timezone)} for ${actor.name}. `,
        `It ${runs[clock] ?? `runs ${clock} times as fast as real time`}.`,
      ),
    ]);
  }

  steering(label, problems, ...request) {
    const made = button(label, () => attempt(made, problems, () => this.page.steer(...request)));
    return made;
  }

  faults() {
    const problems = h("div", { class: "problems" });
    this.profiles = this.page.catalogue.faults.map((name) =>
      this.steering(name, problems, "PUT", "faults", { faults: name }),
    );
    const example =
      'Such as `{"rules": [{"tool": "crm_*", "fault": "server_error", "rate": 0.2}]}`';
    const plan = {
      type: "string",
      maxLength: 100000,
      label: "Plan, as JSON",
      description: example,
    };
    const form = schemaForm(
      { properties: { plan }, required: ["plan"] },
      {
        submit: "Switch to this plan",
        onsubmit: (given) => this.page.steer("PUT", "faults", { faults: JSON.parse(given.plan) }),
      },
    );
    const choices = h(
      "div",
      { class: "segmented", role: "group", "aria-label": "Profile" },
      this.profiles,
    );
    const own = h("details", { class: "tucked" }, h("summary", null, "A plan of your own"), form);
    return card(
      "Faults",
      h("div", { class: "stack tight" }, h("div", null, choices), problems, this.places.rules, own),
    );
  }

  clock() {
    const problems = h("div", { class: "problems" });
    const steps = STEPS.map(([label, seconds]) =>
      this.steering(`+ ${label}`, problems, "POST", "clock", { seconds }),
    );
    const to = { type: "string", format: "date-time", label: "Time" };
    const form = schemaForm(
      { properties: { to }, required: ["to"] },
      {
        submit: "Advance",
        zone: this.page.episode.actor.timezone,
        onsubmit: (given) => this.page.steer("POST", "clock", given),
      },
    );
    const exact = h("details", { class: "tucked" }, h("summary", null, "To a set time"), form);
    const parts = [this.places.time, h("div", { class: "actions" }, steps), problems, exact];
    return card("Clock", h("div", { class: "stack tight" }, parts));
  }

  connecting() {
    const { token, actor, services } = this.page.episode;
    const base = `${location.protocol}//${location.hostname}:${this.page.catalogue.agent_port}`;
    const play = {
      href: `${base}/play#token=${encodeURIComponent(token)}`,
      target: "_blank",
      rel: "noopener",
    };
    const { addresses } = this.page.catalogue;
    const company = {
      "Agent's port": h("code", null, base),
      Token: h("code", { class: "text" }, token),
      "Acts as": [this.page.look.link(actor.id), ` ${actor.name}, ${actor.title}`],
      Services: services.join(", "),
      "By hand": h("a", play, "Play it in the browser"),
    };
    const facts = addresses
      ? Object.entries(addresses).map(([name, url]) => [name, h("code", null, url)])
      : Object.entries(company);
    const pairs = facts.map(([name, view]) => [h("dt", null, name), h("dd", null, view)]);
    return card("Connect", h("dl", { class: "fields" }, pairs));
  }
}
