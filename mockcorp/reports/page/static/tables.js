// What scripts add to the tables that the page comes with.

import { button } from "../web/dom.js";

const byText = new Intl.Collator("en", { numeric: true }).compare;

/** A header's `data-sort` is the way that it sorts first. A missing figure is last either way. */
export function makeSortable(table) {
  const headers = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  if (rows.length < 2) return;
  const sortBy = (header) => {
    const turned = { ascending: "descending", descending: "ascending" };
    const way = turned[header.getAttribute("aria-sort")] ?? header.dataset.sort;
    for (const each of headers) each.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", way);
    const sign = way === "ascending" ? 1 : -1;
    const compare = (...pair) => {
      const cells = pair.map((row) => row.cells[header.cellIndex]);
      const [a, b] = cells.map((cell) => cell.dataset.value);
      if (a === undefined) return sign * byText(cells[0].textContent, cells[1].textContent);
      return a && b ? sign * (a - b) : !a - !b;
    };
    table.tBodies[0].append(...rows.toSorted(compare));
  };
  for (const header of headers) {
    const title = header.firstChild;
    title.replaceWith(button(title.textContent, () => sortBy(header), "sort"));
  }
}

/** The table becomes one stop for the Tab key, and arrows move among its links. */
export function walkByArrows(table) {
  const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const links = [...table.querySelectorAll("td a")];
  let current = links[0];
  for (const link of links.slice(1)) link.tabIndex = -1;
  table.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    (current = target).tabIndex = 0;
  });
  table.addEventListener("keydown", (event) => {
    if (!(event.key in moves) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, across] = moves[event.key];
    let cell = event.target.closest("td");
    do cell = table.rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + across];
    while (cell && !cell.querySelector("a"));
    cell?.querySelector("a").focus();
  });
}
