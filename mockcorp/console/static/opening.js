// The form that opens an episode.

import { h, pill } from "../web/dom.js";
import { schemaForm } from "../web/forms.js";

const SANDBOX = {
  id: "",
  summary: "Every service, with nothing to grade.",
  traits: [],
  services: [],
};

function taskPicker(tasks) {
  const rows = [SANDBOX, ...tasks].map(({ id, summary, traits, services }) => {
    const radio = h("input", { type: "radio", name: "task", value: id, checked: id === "" });
    const tags = traits.filter((trait) => trait !== "cross_system").map((trait) => pill(trait));
    const about = h("span", { class: "faint grow clip", title: summary }, summary);
    const row = h("label", null, radio, h("span", { class: "id" }, id || "Sandbox"), about, tags);
    return {
      row,
      radio,
      text: [id || "sandbox", summary, ...traits, ...services].join(" ").toLowerCase(),
    };
  });
  const oninput = ({ target }) => {
    const wanted = target.value.toLowerCase().split(/\s+/);
    for (const { row, text } of rows) row.hidden = !wanted.every((word) => text.includes(word));
    // What is opened must be what is seen to be chosen.
    const shown = rows.filter(({ row }) => !row.hidden);
    if (shown.length && !shown.some(({ radio }) => radio.checked)) shown[0].radio.checked = true;
    if (!shown.length) rows.find(({ radio }) => radio.checked).row.hidden = false;
  };
  const label = "Find a task by name, trait or service";
  const box = h("input", { type: "search", placeholder: label, "aria-label": label, oninput });
  const list = h(
    "fieldset",
    { class: "task-list", "aria-label": "Task" },
    rows.map(({ row }) => row),
  );
  const read = () => rows.find(({ radio }) => radio.checked).radio.value || null;
  return { element: h("div", { class: "stack tight" }, box, list), read };
}

export function openingPage(client, { tasks, faults, worlds }, listEpisodes) {
  const picker = taskPicker(tasks);
  const properties = {
    seed: { type: "integer", default: 0, description: "Picks the task's instance and the faults." },
    faults: { enum: faults },
    world: { enum: worlds, description: "One that is not built yet takes a while." },
    world_seed: { type: "integer", description: "Picks the company's people and records." },
    actor: { type: "string", description: "A person's id, an address or a role to act as." },
    clock: { type: "string", description: "`virtual`, `real`, or a speed such as 60." },
    perturb: { type: "array", items: { enum: ["typos", "paraphrase", "noise"] } },
  };
  const form = schemaForm(
    { properties },
    {
      values: { faults: "none", world: worlds[0] },
      submit: "Open episode",
      tucked: (name) => !["seed", "faults", "world"].includes(name) && "More options",
      onsubmit: async (options) => {
        const { id } = await client.send("POST", "/episodes", { task: picker.read(), ...options });
        await listEpisodes();
        location.hash = `#/${id}`;
      },
    },
  );
  const card = h("div", { class: "card stack" }, picker.element, form);
  return h("div", { class: "stack snug narrow" }, h("h1", { tabindex: -1 }, "New episode"), card);
}
