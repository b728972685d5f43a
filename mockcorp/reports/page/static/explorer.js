// The list of trials: filtered, failures first, a page at a time.

import { button, emptyState, fill, h, pill, scroller } from "../web/dom.js";
import { clipped, counted } from "../web/wording.js";

const TRIALS_PER_PAGE = 15;
const VERDICT_TONES = { failed: "bad", error: "warn", passed: "good" };
const VERDICT_CHOICES = [
  ["failed", "Failed"],
  ["error", "Ended in an error"],
  ["passed", "Passed"],
];
const SEARCHED = ["agent", "task", "family", "stress", "reason"];

export function verdictPill(trial) {
  return pill(trial.verdict ?? "no verdict", VERDICT_TONES[trial.verdict]);
}

export function inDollars(amount) {
  return `$${amount > 0 && amount < 1e-4 ? amount.toPrecision(1) : amount.toFixed(amount < 1 ? 4 : 2)}`;
}

/** Long names tend to differ at their ends, so the middle goes. */
function shortened(name) {
  const letters = [...name];
  return letters.length > 48
    ? [...letters.slice(0, 23), "…", ...letters.slice(-24)].join("")
    : name;
}

const nameCell = (text) => h("bdi", { title: text.length > 48 && text }, shortened(text));
const reasonCell = (text) => h("bdi", { class: "reason" }, clipped(text, 240));

/** Field, title, class and view. A column for which no trial has a value is left out. */
const TRIAL_COLUMNS = [
  ["verdict", "Verdict", null, (_, trial) => verdictPill(trial)],
  [
    "task",
    "Task",
    "wraps",
    (task, { number }) => h("a", { href: `#trial-${number}` }, nameCell(task)),
  ],
  ["agent", "Agent", "wraps", nameCell],
  ["stress", "Faults", null, nameCell],
  ["seed", "Seed", "numeric", nameCell],
  ["trial", "Trial", "numeric", nameCell],
  ["score", "Score", "numeric", (score) => score.toFixed(2)],
  ["calls", "Calls", "numeric", String],
  ["cost", "Model cost", "numeric", inDollars],
  ["reason", "First failure", "why", reasonCell],
];

export class Explorer {
  constructor({ columns, trials }) {
    Object.assign(this, { columns, trials });
    const passed = (trial) => trial.verdict === "passed";
    this.ordered = [...trials.filter((trial) => !passed(trial)), ...trials.filter(passed)];
    this.shown = TRIAL_COLUMNS.filter(([name]) => columns[name].values.some((v) => v !== null));
    if (columns.trial.values.length === 1)
      this.shown = this.shown.filter(([name]) => name !== "trial");
    const named = (name) => {
      const values = [...new Set(columns[name].values.flat())].filter(Boolean).sort();
      return values.map((value) => [value, shortened(value)]);
    };
    const judged = columns.verdict.values.some(Boolean);
    this.controls = {
      agent: this.select("agent", "Agent", "All agents", named("agent")),
      family: this.select("family", "Family", "All families", named("family")),
      verdict: this.select("verdict", "Verdict", "Any verdict", judged ? VERDICT_CHOICES : []),
      fault: this.select("fault", "Fault met", "Any fault, or none", named("fault")),
      text: h("input", {
        type: "search",
        class: "grow",
        "aria-label": "Search trials",
        placeholder: "Search tasks and failures",
        oninput: ({ target }) => this.refine({ text: target.value }),
      }),
    };
    this.task = h("span", { class: "chip info" });
    this.reset = button("Clear filters", () => {
      this.controls.text.focus();
      this.choose({});
      this.remember();
    });
    this.count = h("p", { class: "faint grow", role: "status" });
    this.turners = [
      ["Previous", -1],
      ["Next", 1],
    ].map(([label, step]) => button(`${label} page`, () => this.turnTo(this.page + step)));
    this.list = h("div");
    const filters = h(
      "div",
      { class: "bar filters" },
      Object.values(this.controls),
      this.task,
      this.reset,
    );
    const pager = h("div", { class: "bar pager" }, this.count, this.turners);
    this.element = h("div", { class: "stack tight" }, filters, this.list, pager);
    this.choose({});
  }

  select(name, label, all, choices) {
    const options = [["", all], ...choices].map(([value, text]) => h("option", { value }, text));
    const onchange = ({ target }) => this.refine({ [name]: target.value });
    return h("select", { "aria-label": label, hidden: !choices.length, onchange }, options);
  }

  refine(change) {
    this.choose({ ...this.chosen, ...change });
    this.remember();
  }

  /** Puts the filters in the address, so that it can be passed on. */
  remember() {
    const query = new URLSearchParams(Object.entries(this.chosen).filter(([, value]) => value));
    history.replaceState(null, "", `#trials?${query}`);
  }

  choose(chosen) {
    const { agent, family, task, verdict, fault, text = "" } = (this.chosen = chosen);
    for (const [name, control] of Object.entries(this.controls)) {
      if (control.value !== (chosen[name] ?? "")) control.value = chosen[name] ?? "";
    }
    fill(this.task, task && ["Task ", nameCell(task)]).hidden = !task;
    this.reset.hidden = !Object.values(chosen).some(Boolean);
    const searches = text
      .toLowerCase()
      .split(/\s+/)
      .filter(Boolean)
      .map((word) => this.search(word));
    this.matching = this.ordered.filter(
      (trial) =>
        (!agent || trial.agent === agent) &&
        (!family || trial.family === family) &&
        (!task || trial.task === task) &&
        (!fault || trial.fault.includes(fault)) &&
        (!verdict ||
          trial.verdict === verdict ||
          (verdict === "failed" && trial.verdict === "error")) &&
        searches.every((found) => found(trial)),
    );
    this.turnTo(0);
  }

  /** Each distinct value is searched once, however many trials have it. */
  search(word) {
    const hits = SEARCHED.map((name) => {
      const { values, at } = this.columns[name];
      return [values.map((value) => value?.toLowerCase().includes(word)), at];
    });
    return (trial) => hits.some(([found, at]) => found[at[trial.number - 1]]);
  }

  turnTo(page) {
    const total = this.matching.length;
    const last = Math.max(Math.ceil(total / TRIALS_PER_PAGE) - 1, 0);
    this.page = Math.min(Math.max(page, 0), last);
    const start = this.page * TRIALS_PER_PAGE;
    const trials = this.matching.slice(start, start + TRIALS_PER_PAGE);
    // Not `disabled`, which would drop the focus of whoever has just reached the end.
    this.turners.forEach((turner, forward) => {
      turner.setAttribute("aria-disabled", this.page === (forward ? last : 0));
      turner.hidden = !last;
    });
    const range = [start + 1, start + trials.length].map((n) => n.toLocaleString("en")).join("–");
    fill(this.count, last > 0 && `${range} of `, counted(total, "trial"));
    fill(this.list, total ? this.table(trials) : emptyState("No trial matches these filters."));
  }

  table(trials) {
    const head = this.shown.map(([, title, kind]) => h("th", { scope: "col", class: kind }, title));
    const row = (trial) => {
      const cells = this.shown.map(([name, , kind, view]) =>
        h("td", { class: kind }, trial[name] !== null && view(trial[name], trial)),
      );
      const onclick = ({ target, currentTarget }) => {
        if (!target.closest("a") && getSelection().isCollapsed)
          currentTarget.querySelector("a").click();
      };
      return h("tr", { onclick }, cells);
    };
    const parts = [h("thead", null, h("tr", null, head)), h("tbody", null, trials.map(row))];
    return scroller("Trials table", h("table", { class: "trials" }, parts));
  }

  /** Turns to a trial's page and puts the focus on it. */
  reveal(trial) {
    if (!this.matching.includes(trial)) this.choose({});
    this.turnTo(Math.floor(this.matching.indexOf(trial) / TRIALS_PER_PAGE));
    this.list.querySelector(`[href="#trial-${trial.number}"]`).focus();
    this.remember();
  }
}
