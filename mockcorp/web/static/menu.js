// A menu of things in groups, with a box that narrows it.

import { button, h } from "./dom.js";
import { toolTitle } from "./toolkit.js";
import { words } from "./wording.js";

/** `groups` maps a title to its entries, each an element with a `data-key`. */
export function groupedMenu(label, groups) {
  const sections = [...groups].map(([title, entries]) =>
    h("details", null, h("summary", null, title), h("div", { class: "entries" }, entries)));
  const oninput = ({ target }) => {
    const wanted = target.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const section of sections) {
      const entries = [...section.querySelectorAll("[data-key]")];
      for (const entry of entries) {
        const text = `${entry.dataset.key} ${entry.textContent}`.toLowerCase();
        entry.hidden = !wanted.every((word) => text.includes(word));
      }
      for (const title of section.querySelectorAll("p")) title.hidden = wanted.length > 0;
      section.hidden = entries.every((entry) => entry.hidden);
      section.open = wanted.length > 0 || Boolean(section.querySelector("[aria-current]"));
    }
  };
  const box = h("input", { type: "search", placeholder: label, "aria-label": label, oninput });
  const element = h("nav", { class: "menu", "aria-label": label }, box, sections);
  const mark = (key) => {
    for (const entry of element.querySelectorAll("[data-key]")) {
      if (entry.dataset.key !== key) entry.removeAttribute("aria-current");
      else {
        entry.setAttribute("aria-current", "page");
        entry.closest("details").open = true;
      }
    }
  };
  return { element, mark };
}

export function toolMenu(bench, tools, choose) {
  const entry = (tool) => {
    const made = button(toolTitle(tool), () => choose(tool));
    made.dataset.key = tool.name;
    return made;
  };
  const kinds = {
    Browse: (tool) => !tool.writes && !tool.subjects.length,
    Create: (tool) => tool.writes && !tool.subjects.length,
    "On one record": (tool) => tool.subjects.length > 0,
  };
  const entries = (own) =>
    Object.entries(kinds).map(([title, fits]) =>
      own.some(fits) && [own[0].service !== "task" && h("p", null, title), own.filter(fits).map(entry)]);
  const services = [...Map.groupBy(tools, (tool) => tool.service)];
  const menu = groupedMenu("Find a tool", services.map(([name, own]) => [words(name), entries(own)]));
  bench.ondisplay = menu.mark;
  return menu.element;
}
