// Every page is built from these. A string only ever becomes a text node, never markup.

/** An element. `onclick` and the like take listeners; null and false leave an attribute out. */
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  const kept = children.flat(Infinity).filter((c) => c !== null && c !== undefined && c !== false);
  const fragment = document.createDocumentFragment();
  for (const child of kept) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

export function button(label, onclick, kind) {
  return h("button", { type: "button", class: kind, onclick }, label);
}

/** The tone is good, bad, warn, info, or none. */
export function pill(text, tone = "") {
  return h("span", { class: `pill ${tone}` }, text);
}

export function notice(tone, ...children) {
  return h("div", { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, children);
}

export function emptyState(...children) {
  return h("p", { class: "empty" }, children);
}

export function card(title, ...children) {
  return h("section", { class: "card" }, title && h("h2", null, title), children);
}

/** A region that scrolls sideways has to be within the keyboard's reach. */
export function scroller(label, ...children) {
  return h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, children);
}

/** A disclosure whose body is made, perhaps from a request, when it is first opened. */
export function disclosure(attributes, summary, makeBody) {
  const body = h("div", { class: "body" });
  const element = h("details", attributes, h("summary", null, summary), body);
  let made = false;
  element.addEventListener("toggle", async () => {
    if (made || !element.open) return;
    try {
      fill(body, await makeBody());
      made = true;
    } catch (error) {
      fill(body, notice("bad", error.message));
    }
  });
  return element;
}

/** Buttons of which one is pressed, from `[value, label]` pairs. */
export function segmented(label, choices, onchoose, chosen = choices[0][0]) {
  const buttons = choices.map(([value, text]) => {
    const one = button(text, () => {
      for (const each of buttons) each.setAttribute("aria-pressed", each === one);
      onchoose(value);
    });
    one.setAttribute("aria-pressed", value === chosen);
    return one;
  });
  return h("div", { class: "segmented", role: "group", "aria-label": label }, buttons);
}

export function statistic(label, figure) {
  return h("div", { class: "statistic" }, h("dt", null, label), h("dd", null, figure));
}
