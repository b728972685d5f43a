// The page is readable without this. It adds sorting, the list of trials, and each trial's view.

import { fill, notice } from "../web/dom.js";
import { themeSwitch } from "../web/theme.js";
import { Explorer } from "./explorer.js";
import { TrialSheet } from "./sheet.js";
import { makeSortable, walkByArrows } from "./tables.js";
import { loadTrials } from "./unpacking.js";

function routeTo(explorer, sheet) {
  const [place, query] = location.hash.slice(1).split("?");
  const number = /^trial-(\d+)$/.exec(place)?.[1];
  if (number) return sheet.open(Number(number));
  const closed = sheet.trial;
  sheet.dismiss();
  if (place !== "trials") return;
  if (query !== undefined) explorer.choose(Object.fromEntries(new URLSearchParams(query)));
  if (explorer.matching.includes(closed)) return explorer.reveal(closed);
  document.getElementById("trials").scrollIntoView();
  document.getElementById("trials-title").focus({ preventScroll: true });
}

async function startReport() {
  document.querySelector(".masthead").append(themeSwitch());
  document.querySelectorAll(".sortable").forEach(makeSortable);
  document.querySelectorAll(".heatmap").forEach(walkByArrows);
  const place = document.getElementById("explorer");
  try {
    const explorer = new Explorer(await loadTrials());
    const sheet = new TrialSheet(explorer);
    fill(place, explorer.element);
    document.body.append(sheet.element);
    addEventListener("hashchange", () => routeTo(explorer, sheet));
    // A link to where the page already is changes no hash.
    addEventListener("click", ({ target }) => {
      if (target.closest("a")?.hash === location.hash) routeTo(explorer, sheet);
    });
    routeTo(explorer, sheet);
  } catch (error) {
    fill(place, notice("bad", `This browser cannot read the trials: ${error.message}`));
  }
}

startReport();
