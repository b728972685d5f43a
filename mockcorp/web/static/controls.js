// One input for each kind of JSON Schema that a tool's argument can have.
//
// A control is `{ element, read }`. `read` gives undefined when nothing is filled in, and throws
// when what is there cannot be sent. All else is left for the service to judge.

import { button, h } from "./dom.js";
import { isInstant, wallTime, words } from "./wording.js";

const DAY = 86400000;
const LONG_ENOUGH_FOR_LINES = 2000;
let controlsMade = 0;

/** The instant at which a zone's clocks show this time; the earlier, if they show it twice. */
function instantOf(wall, zone) {
  const asIfUtc = Date.parse(`${wall}Z`);
  const shown = (moment) => Date.parse(`${wallTime(moment, zone).replace(" ", "T")}Z`);
  const candidates = [asIfUtc - DAY, asIfUtc + DAY].map((near) => asIfUtc - (shown(near) - near));
  const found = candidates.find((moment) => shown(moment) === asIfUtc);
  if (found === undefined) throw new Error(`The clocks of ${zone} skip ${wall.replace("T", " ")}.`);
  return new Date(found).toISOString().replace(".000", "");
}

function choiceControl(options, value, attributes) {
  const listed = options.map(([, label], at) => h("option", { value: at }, label));
  const element = h("select", attributes, h("option", { value: "" }, "—"), listed);
  const chosen = options.findIndex(([option]) => option === value);
  element.value = chosen < 0 ? "" : chosen;
  return { element, read: () => options[element.value]?.[0] };
}

function instantControl(value, attributes, { zone }) {
  const input = h("input", { ...attributes, type: "datetime-local", max: "2199-12-31T23:59" });
  if (isInstant(value)) {
    if (!value.endsWith(":00Z")) input.step = 1;
    input.value = wallTime(value, zone).replace(" ", "T");
  }
  const options = [...new Set([zone, "UTC"])].map((name) => h("option", null, name));
  const zones = h("select", { "aria-label": "Time zone" }, options);
  const read = () => (input.value ? instantOf(input.value, zones.value) : undefined);
  return { element: h("div", { class: "joined" }, input, zones), read };
}

function fileControl(attributes) {
  const element = h("input", { ...attributes, type: "file" });
  let content;
  element.addEventListener("change", () => {
    const [file] = element.files;
    content = file && null;
    const reader = new FileReader();
    reader.onload = () => (content = reader.result.slice(reader.result.indexOf(",") + 1));
    if (file) reader.readAsDataURL(file);
  });
  const read = () => {
    if (content === null) throw new Error("The file has not been read yet.");
    return content;
  };
  return { element, read };
}

function textControl(schema, value, attributes, { suggestions }) {
  const numeric = ["integer", "number"].includes(schema.type);
  const input =
    schema.maxLength >= LONG_ENOUGH_FOR_LINES
      ? h("textarea", { ...attributes, rows: 3 })
      : h("input", { ...attributes, type: schema.format === "date" ? "date" : "text" });
  input.value = value ?? "";
  if (schema.default !== undefined && schema.default !== null) input.placeholder = schema.default;
  const read = () => {
    const typed = input.value;
    if (!typed.trim()) return undefined;
    return numeric && /^-?\d{1,15}(\.\d+)?$/.test(typed.trim()) ? Number(typed) : typed;
  };
  if (!suggestions) return { element: input, read };
  const list = h("datalist", { id: `choices-${(controlsMade += 1)}` });
  input.setAttribute("list", list.id);
  input.addEventListener("focus", () => {
    list.replaceChildren(...suggestions().map(([id, label]) => h("option", { value: id }, label)));
  });
  return { element: h("div", { class: "joined" }, input, list), read };
}

const unlessEmpty = (items) => (items.length ? items : undefined);

function linesControl(values, attributes) {
  const element = h("textarea", { ...attributes, rows: 2, placeholder: "One on each line" });
  element.value = values.join("\n");
  const lines = () => element.value.split("\n").map((line) => line.trim());
  return { element, read: () => unlessEmpty(lines().filter(Boolean)) };
}

function ticksControl(options, values) {
  const boxes = options.map((o) => h("input", { type: "checkbox", checked: values.includes(o) }));
  const labels = boxes.map((box, at) => h("label", { class: "tick" }, box, options[at]));
  const read = () => unlessEmpty(options.filter((_, at) => boxes[at].checked));
  return { element: h("div", { class: "bar" }, labels), read, grouped: true };
}

function repeatedControl(name, schema, values, context) {
  const rows = new Set();
  const add = (value) => {
    const label = `${words(name)} ${rows.size + 1}`;
    const row = control(name, schema.items, value, { "aria-label": label }, context);
    const remove = button("×", () => {
      rows.delete(row);
      line.remove();
      more.focus();
    });
    remove.setAttribute("aria-label", `Remove ${label}`);
    const line = h("div", { class: "repeated" }, row.element, remove);
    rows.add(row);
    more.before(line);
    return line;
  };
  const more = button(
    "+ Add",
    () => add().querySelector("input, select, textarea").focus(),
    "link",
  );
  more.setAttribute("aria-label", `Add to ${words(name)}`);
  const element = h("div", { class: "stack tight" }, more);
  const startsWithOne = schema.items.type !== "object" || schema.minItems;
  for (const value of values.length || !startsWithOne ? values : [undefined]) add(value);
  // People paste several ids or addresses into one box, and neither can hold a comma.
  const apart = (item) =>
    context.suggestions || schema.items.format === "email"
      ? item
          .split(/[,;]/)
          .map((part) => part.trim())
          .filter(Boolean)
      : [item];
  const filled = () => [...rows].map((row) => row.read()).filter((item) => item !== undefined);
  return { element, read: () => unlessEmpty(filled().flatMap(apart)), grouped: true };
}

function objectControl(schema, values, { zone }) {
  const fields = Object.entries(schema.properties ?? {}).map(([name, part]) =>
    field(name, part, values?.[name], { zone }),
  );
  const read = () => {
    const given = fields.map((f) => [f.name, f.read()]).filter(([, value]) => value !== undefined);
    // A required text that may be empty, such as a custom field's value, is sent as such.
    const blanks = (schema.required ?? []).filter((name) => {
      const part = schema.properties[name];
      return part.maxLength && !part.minLength;
    });
    return given.length ? Object.fromEntries([...blanks.map((n) => [n, ""]), ...given]) : undefined;
  };
  const element = h(
    "div",
    { class: "form-grid nested" },
    fields.map((f) => f.element),
  );
  return { element, read, grouped: true };
}

function control(name, schema, value, attributes, context) {
  const { type, items } = schema;
  if (schema.enum)
    return choiceControl(
      schema.enum.map((o) => [o, String(o)]),
      value,
      attributes,
    );
  if (type === "boolean")
    return choiceControl(
      [
        [true, "yes"],
        [false, "no"],
      ],
      value,
      attributes,
    );
  if (type === "object") return objectControl(schema, value, context);
  if (schema.format === "date-time") return instantControl(value, attributes, context);
  if (name.endsWith("_base64")) return fileControl(attributes);
  if (type !== "array") return textControl(schema, value, attributes, context);
  const values = Array.isArray(value) ? value : [];
  if (items.enum) return ticksControl(items.enum, values);
  const plain = items.type === "string" && !items.format && !context.suggestions;
  return plain ? linesControl(values, attributes) : repeatedControl(name, schema, values, context);
}

/** A description, with what it has in backticks set as code. */
export function described(text) {
  return text.split("`").map((part, at) => (at % 2 ? h("code", null, part) : part));
}

/** A control with its label and its description. */
export function field(name, schema, value, context) {
  const id = `field-${(controlsMade += 1)}`;
  const about = schema.description;
  const attributes = { id, name, required: context.required, autocomplete: "off" };
  if (about) attributes["aria-describedby"] = `${id}-hint`;
  const { element, read, grouped } = control(name, schema, value, attributes, context);
  const title = schema.label ?? (name === "q" ? "Search for" : words(name));
  const kinds = ["field", context.required && "required"];
  const objects = [schema, schema.items].some((part) => part?.type === "object");
  if (objects || schema.maxLength >= LONG_ENOUGH_FOR_LINES || schema.items?.enum)
    kinds.push("wide");
  const whole = h(
    grouped ? "fieldset" : "div",
    { class: kinds.filter(Boolean).join(" ") },
    grouped ? h("legend", null, title) : h("label", { for: id }, title),
    element,
    about && h("p", { class: "hint", id: `${id}-hint` }, described(about)),
  );
  return { name, element: whole, read };
}
