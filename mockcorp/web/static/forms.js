// A form from a JSON Schema.

import { field } from "./controls.js";
import { fill, h, notice } from "./dom.js";
import { isBlank } from "./values.js";

/** Runs an action once at a time, with its button marked busy and its error shown in `problems`. */
export async function attempt(trigger, problems, action) {
  if (trigger.hasAttribute("aria-busy")) return;
  trigger.setAttribute("aria-busy", "true");
  fill(problems);
  try {
    await action();
  } catch (error) {
    fill(problems, notice("bad", error.message));
  } finally {
    trigger.removeAttribute("aria-busy");
  }
}

/**
 * `values` are filled in and sent. `record` is filled in too, and only what the person changes of
 * it is sent. `tucked(name)` may give the title of a closed section for a field. `careful` keeps
 * Enter in a box from sending the form.
 */
export function schemaForm(schema, options) {
  const { values = {}, record = null, zone = "UTC", tucked, suggestions, careful } = options;
  const clearable = (record && schema.properties.clear?.items.enum) || [];
  const shown = Object.entries(schema.properties).filter(
    ([name, part]) =>
      !(record && name === "clear") && !(part.properties && !Object.keys(part.properties).length),
  );
  const fields = shown.map(([name, part]) => {
    const required = schema.required?.includes(name) ?? false;
    const inherited = record && !required && !(name in values) && name in record;
    const context = { zone, required, suggestions: suggestions?.(name) };
    const made = field(name, part, inherited ? record[name] : values[name], context);
    const was = inherited ? JSON.stringify(made.read()) : undefined;
    return { ...made, part, was, section: (!required && tucked?.(name)) || "" };
  });

  const gather = () => {
    const args = {};
    for (const { name, part, was, read } of fields) {
      const value = read();
      if (JSON.stringify(value) === was) continue;
      if (value !== undefined) args[name] = value;
      else if (clearable.includes(name)) args.clear = [...(args.clear ?? []), name];
      else args[name] = part.type === "array" ? [] : "";
    }
    return args;
  };

  const sections = [...Map.groupBy(fields, (made) => made.section)].sort(([a], [b]) => !b - !a);
  const grids = sections.map(([title, members]) => {
    const grid = h(
      "div",
      { class: "form-grid" },
      members.map((made) => made.element),
    );
    const open = members.some(({ name }) => !isBlank(values[name]));
    return title ? h("details", { class: "tucked", open }, h("summary", null, title), grid) : grid;
  });
  const problems = h("div", { class: "problems" });
  const submit = h("button", { class: "primary" }, options.submit);
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(submit, problems, () => options.onsubmit(gather()));
  };
  const onkeydown = (event) => {
    if (careful && event.key === "Enter" && event.target.matches("input, select")) {
      event.preventDefault();
    }
  };
  // A search box with nothing beside it has its button on the same line.
  const open = fields.filter((made) => !made.section);
  const kind = open.length === 1 && open[0].name === "q" ? "form search" : "form";
  return h("form", { class: kind, onsubmit, onkeydown }, grids, problems, submit);
}
