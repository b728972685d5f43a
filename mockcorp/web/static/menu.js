// A menu of things in groups, with a box that narrows it.

import { button, fill, h } from "./dom.js";
import { toolTitle } from "./toolkit.js";
import { words } from "./wording.js";

/** `groups` maps a title to its entries, each an element with a `data-key` and perhaps a `title`. */
export function groupedMenu(label, groups) {
  const sections = [...groups].map(([title, entries]) =>
    h("details", null, h("summary", null, title), h("div", { class: "entries" }, entries)),
  );
  const none = h("p", { class: "hint", role: "status" });
  const narrow = () => {
    const wanted = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    const all = [...element.querySelectorAll("[data-key]")];
    const having = (text) =>
      all.filter((entry) => wanted.every((word) => text(entry).toLowerCase().includes(word)));
    const name = (entry) => `${entry.dataset.key} ${entry.textContent}`;
    const found = [
      ...new Set([...having(name), ...having((entry) => `${name(entry)} ${entry.title}`)]),
    ];
    for (const entry of all) entry.hidden = !found.includes(entry);
    for (const section of sections) {
      for (const title of section.querySelectorAll("p")) title.hidden = wanted.length > 0;
      section.hidden = !found.some((entry) => section.contains(entry));
      section.open = wanted.length > 0 || Boolean(section.querySelector("[aria-current]"));
    }
    fill(none, !found.length && "Nothing matches.");
    return found;
  };
  const onkeydown = ({ key }) => key === "Enter" && box.value.trim() && narrow()[0]?.click();
  const box = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: narrow,
    onkeydown,
  });
  const onclick = ({ target }) => {
    if (!box.value || !target.closest("[data-key]")) return;
    box.value = "";
    narrow();
  };
  const element = h("nav", { class: "menu", "aria-label": label, onclick }, box, none, sections);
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
    made.title = tool.description;
    return made;
  };
  const kinds = {
    Browse: (tool) => !tool.writes && !tool.subjects.length,
    Do: (tool) => tool.writes && !tool.subjects.length,
    "On one record": (tool) => tool.subjects.length > 0,
  };
  const entries = (own) =>
    Object.entries(kinds).map(
      ([title, fits]) =>
        own.some(fits) && [
          own[0].service !== "task" && h("p", null, title),
          own.filter(fits).map(entry),
        ],
    );
  const services = [...Map.groupBy(tools, (tool) => tool.service)];
  const menu = groupedMenu(
    "Find a tool",
    services.map(([name, own]) => [words(name), entries(own)]),
  );
  bench.ondisplay = menu.mark;
  return menu.element;
}
