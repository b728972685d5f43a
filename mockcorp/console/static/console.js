// Signing in, the list of episodes, and which page the address names.

import { Client } from "../web/client.js";
import { fill, h, notice, pill } from "../web/dom.js";
import { themeSwitch } from "../web/theme.js";
import { counted } from "../web/wording.js";
import { EpisodePage } from "./episode.js";
import { openingPage } from "./opening.js";

const POLL_MS = 700;
const app = document.querySelector("#app");
const connection = h("div");
const client = new Client("admin");

fill(document.querySelector("#status"), connection, themeSwitch());
const hint = "mockcorp serve prints it, unless MOCKCORP_ADMIN_TOKEN sets it.";
const asking = { title: "Open the console", label: "Admin token", hint };
const catalogue = await client.signIn(app, "/console/catalogue", asking);
client.onrefused = () => location.reload();

const list = h("nav", { class: "episodes", "aria-label": "Episodes" });
const unlisted = h("p", { class: "hint" });
const main = h("main", { class: "pane", tabindex: -1 });
const entries = new Map();
let page = null;

function entryContent({ id, task, seed, calls, outcome, player }) {
  const state = player ? pill("in play", "warn") : outcome && pill(outcome, "info");
  const facts = [id, task && `seed ${seed}`, counted(calls, "call")].filter(Boolean).join(" · ");
  const below = h("span", { class: "bar faint" }, h("span", null, facts), state);
  return [h("span", { class: "clip" }, task ?? "Sandbox"), below];
}

/** Links stay in place as the list changes, so that the one in focus keeps it. */
async function listEpisodes() {
  const { items, total } = await client.get("/console/episodes");
  const present = new Set(items.map((item) => item.id));
  for (const [id, link] of entries) if (!present.has(id)) entries.delete(id) && link.remove();
  for (const item of items.toReversed()) {
    if (!entries.has(item.id)) {
      entries.set(item.id, h("a", { href: `#/${item.id}` }));
      list.prepend(entries.get(item.id));
    }
    const [link, state] = [entries.get(item.id), JSON.stringify(item)];
    if (link.dataset.state !== state) fill(link, entryContent(item)).dataset.state = state;
  }
  fill(
    unlisted,
    total > items.length && `The newest ${items.length} of ${counted(total, "episode")}.`,
  );
  markCurrent();
  return items;
}

function markCurrent() {
  for (const [id, link] of entries) link.ariaCurrent = id === page?.id ? "page" : null;
}

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

async function route() {
  const [path, query] = location.hash.slice(2).split("?");
  const [id, tab = "overview", subject = null] = path.split("/").map(decoded);
  if (!id) {
    const asked = location.hash;
    const [newest] = await listEpisodes();
    return location.hash === asked && location.replace(newest ? `#/${newest.id}` : "#/new");
  }
  if (id === "new" && !catalogue.addresses) {
    page = null;
    fill(main, openingPage(client, catalogue, listEpisodes))
      .querySelector("h1")
      .focus();
    document.title = "New episode · mockcorp";
  } else {
    if (page?.id !== id) page = new EpisodePage(id, { client, catalogue, main, listEpisodes });
    page.show(tab, subject, Object.fromEntries(new URLSearchParams(query)));
  }
  return markCurrent();
}

async function poll() {
  try {
    if (!document.hidden) await Promise.all([listEpisodes(), page?.refresh()]);
    fill(connection);
  } catch (error) {
    if (connection.textContent !== error.message) fill(connection, notice("bad", error.message));
  }
  setTimeout(poll, POLL_MS);
}

const skip = h("button", { class: "skip", onclick: () => main.focus() }, "Skip the episodes");
const opener =
  !catalogue.addresses && h("a", { class: "button primary", href: "#/new" }, "New episode");
const side = h("div", { class: "stack snug" }, skip, opener, list, unlisted);
const aside = h("aside", { class: "pane side", "aria-label": "Episodes" }, side);
fill(app, h("div", { class: "panes console" }, aside, main));
addEventListener("hashchange", route);
addEventListener("popstate", () => page?.bench?.resume());
route();
poll();
