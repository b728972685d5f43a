// What a trial's view shows: its evidence, or else its figures and where the evidence lies.

import { diffView } from "../web/changes.js";
import { card, fill, h, notice, pill, statistic } from "../web/dom.js";
import { gradeView } from "../web/grade.js";
import { Timeline } from "../web/timeline.js";
import { fieldsView, isObject, jsonView } from "../web/values.js";
import { percent } from "../web/wording.js";
import { conversationView, remarksByCall } from "./conversation.js";
import { inDollars } from "./explorer.js";

const WITHOUT_EVIDENCE = {
  none: ["info", "This result came without evidence, so these figures are all that there is."],
  left_out: ["info", "The page has no room for this trial's evidence. It is in "],
  missing: ["warn", "This trial's evidence was missing when the page was written. It belongs in "],
  damaged: ["warn", "This trial's evidence is damaged, or from a newer mockcorp. It is in "],
  outside: ["warn", "This trial's evidence was not read, as it lies outside the run's folder: "],
};
const ERROR_TITLES = {
  agent: "The agent failed",
  provider: "The model's provider failed",
  harness: "mockcorp failed",
};

function evidencePath({ folder, file }) {
  return h("code", { class: "text" }, file.startsWith("/") ? file : `${folder}/${file}`);
}

/** From `[label, value, spelling]`, leaving out what is unknown. */
function knownFigures(...figures) {
  const known = figures.filter(([, value]) => value !== null && value !== undefined);
  const spelled = ([label, value, spell]) =>
    statistic(label, spell?.(value) ?? value.toLocaleString("en"));
  return h("dl", { class: "statistics" }, known.map(spelled));
}

export function lineView(trial, state) {
  const [tone, text] = WITHOUT_EVIDENCE[state];
  const isShare = trial.completion >= 0 && trial.completion <= 1;
  const figures = knownFigures(
    ["Score", trial.score, String],
    ["Completion", trial.completion, isShare ? percent : String],
    ["Family", trial.family],
    ["Calls", trial.calls],
    ["Model cost", trial.cost, inDollars],
    ["Faults met", trial.fault.join(", ") || null],
  );
  return [
    card(null, figures),
    trial.reason &&
      card(
        trial.verdict === "error" ? "Error" : "First failure",
        h("p", { class: "text" }, trial.reason),
      ),
    notice(tone, text, state !== "none" && evidencePath(trial)),
  ];
}

function gradePanel(trial, { grade, calls, error }) {
  const finish = calls.findLast((call) => call.tool === "task_finish" && call.status === 200);
  // An error fails the trial, whatever the state that it left behind would have earned.
  const view = gradeView(error ? { ...grade, passed: false, score: 0 } : grade);
  return [view, isObject(finish?.args) && card("What the agent reported", fieldsView(finish.args))];
}

function promptPanel({ prompt, calls }) {
  const later =
    "The task has later parts. Their prompts are on the timeline, in the replies to task_finish.";
  return [
    card(null, h("p", { class: "text prose" }, prompt)),
    calls.some((call) => call.part > 1) && h("p", { class: "hint" }, later),
  ];
}

function timelinePanel({ calls, events, trace }) {
  const remarks = remarksByCall(trace, calls);
  const timeline = new Timeline({ before: (call) => remarks.get(call.number) });
  timeline.add(calls, events);
  return timeline.element;
}

function tabbed(panels, chosen, onchoose) {
  const panel = h("div", { class: "stack", role: "tabpanel", id: "trial-panel", tabindex: 0 });
  const show = (at) => {
    const [name, , make] = panels[at];
    tabs.forEach((tab, own) => {
      tab.setAttribute("aria-selected", own === at);
      tab.tabIndex = own === at ? 0 : -1;
    });
    panel.setAttribute("aria-label", name);
    onchoose(name);
    try {
      fill(panel, make());
    } catch {
      fill(panel, notice("warn", "This part of the evidence is damaged."));
    }
  };
  const tabs = panels.map(([name, count], at) => {
    const onkeydown = ({ key }) => {
      const next = {
        ArrowLeft: at + panels.length - 1,
        ArrowRight: at + 1,
        Home: 0,
        End: panels.length - 1,
      }[key];
      if (next === undefined) return;
      show(next % panels.length);
      tabs[next % panels.length].focus();
    };
    const attributes = {
      type: "button",
      role: "tab",
      "aria-controls": panel.id,
      onclick: () => show(at),
      onkeydown,
    };
    return h("button", attributes, name, count !== null && [" ", pill(count)]);
  });
  show(
    Math.max(
      panels.findIndex(([name]) => name === chosen),
      0,
    ),
  );
  return [h("div", { class: "tabs", role: "tablist", "aria-label": "Evidence" }, tabs), panel];
}

export function evidenceView(trial, evidence, tab, onchoose) {
  const { error, traceback, trace } = evidence;
  const spoke = trace.some((step) => step.type !== "prompt") || trace.length > 1;
  const panels = [
    ["Grade", null, () => gradePanel(trial, evidence)],
    ["Prompt", null, () => promptPanel(evidence)],
    spoke && ["Conversation", null, () => conversationView(trace)],
    ["Timeline", evidence.calls.length, () => timelinePanel(evidence)],
    ["Changes", evidence.diff.length, () => diffView(evidence.diff)],
  ].filter(Boolean);
  const usage = knownFigures(
    ["Calls", evidence.calls.length],
    ["Calls with a fault", evidence.calls.filter((call) => call.fault).length],
    ["Turns", evidence.turns],
    ["Tokens in", evidence.input_tokens],
    ["Tokens out", evidence.output_tokens],
    ["Model cost", trial.cost, inDollars],
    ["Took", evidence.seconds, (seconds) => `${seconds.toFixed(1)} s`],
    ["Stopped at its limit of", evidence.limit],
  );
  const title = ERROR_TITLES[evidence.error_kind] ?? "Error";
  return [
    usage,
    error && notice("bad", h("strong", null, `${title}: `), h("span", { class: "text" }, error)),
    traceback && h("section", null, h("h3", null, "Traceback"), jsonView(traceback)),
    tabbed(panels, tab, onchoose),
    h("p", { class: "hint" }, "The whole evidence is in ", evidencePath(trial)),
  ];
}
