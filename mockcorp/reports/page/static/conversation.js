// What the agent was told and what it said, from a trial's trace.

import { disclosure, h, notice, pill } from "../web/dom.js";
import { argumentsLine, fieldsView, jsonView } from "../web/values.js";
import { clipped } from "../web/wording.js";

function sentArguments(call) {
  try {
    return typeof call.arguments === "string" ? JSON.parse(call.arguments) : call.arguments;
  } catch {
    return call.arguments;
  }
}

function spoken(who, tone, ...children) {
  return h("div", { class: `turn ${tone}` }, h("p", { class: "speaker" }, who), children);
}

function modelWords({ reasoning, text }) {
  return [
    reasoning && h("p", { class: "text prose reasoning" }, reasoning),
    text && h("p", { class: "text prose" }, text),
  ];
}

function foldedLine(title, line, value, tag) {
  const summary = [
    h("span", { class: "tool" }, title),
    h("span", { class: "faint grow clip" }, line),
    tag,
  ];
  return disclosure({ class: "step" }, summary, () => jsonView(value));
}

const TRACE_VIEWS = {
  prompt: (step) => spoken("Prompt", "other", h("p", { class: "text prose" }, step.text)),
  model: (step) => [
    (step.text || step.reasoning) && spoken("Model", "info", modelWords(step)),
    step.cut_off && notice("warn", "The model's reply was cut off at its length limit."),
    step.calls.map((call) =>
      foldedLine(`→ ${call.name}`, argumentsLine(sentArguments(call)), call.arguments),
    ),
  ],
  tool: (step) =>
    foldedLine("←", clipped(step.text, 200), step.text, step.failed && pill("failed", "bad")),
  report: ({ type, calls, trace, ...usage }) =>
    spoken("The agent's report", "info", trace !== undefined && jsonView(trace), fieldsView(usage)),
  output: (step) => spoken("What the agent printed", "info", jsonView(step.text)),
  context_full: (step) =>
    spoken("The model's context was full", "warn", h("p", { class: "text" }, step.text)),
};

export function conversationView(trace) {
  const other = ({ type, calls, ...rest }) =>
    spoken(type.replaceAll("_", " "), "warn", fieldsView(rest));
  return h(
    "div",
    { class: "timeline" },
    trace.map((step) => (TRACE_VIEWS[step.type] ?? other)(step)),
  );
}

/** What the model said in a turn, by the number of the first logged call that the turn made. */
export function remarksByCall(trace, calls) {
  const remarks = new Map();
  let next = 0;
  for (const step of trace.filter(({ type, cut_off }) => type === "model" && !cut_off)) {
    const first = next;
    for (const call of step.calls) {
      const tool = call.name === "tools_call" ? sentArguments(call)?.name : call.name;
      if (tool && calls[next]?.tool === tool) next += 1;
    }
    if (next > first && (step.text || step.reasoning)) {
      remarks.set(calls[first].number, spoken("Model", "info", modelWords(step)));
    }
  }
  return remarks;
}
