// One episode: its heading, its tabs, and keeping both up to date.

import { diffView } from "../web/changes.js";
import { button, emptyState, fill, h, notice, pill } from "../web/dom.js";
import { attempt } from "../web/forms.js";
import { gradeView } from "../web/grade.js";
import { toolMenu } from "../web/menu.js";
import { Timeline } from "../web/timeline.js";
import { readableTime, words } from "../web/wording.js";
import { Workbench } from "../web/workbench.js";
import { DataTab } from "./data.js";
import { Overview } from "./overview.js";

const TABS = ["overview", "timeline", "diff", "grade", "data", "try"];
const TRYING = "A call made here is the agent's: it meets the faults, is logged, and is graded.";

function confirmed(question, consequence, verb) {
  return new Promise((resolve) => {
    const answer = (yes) => () => {
      dialog.close();
      dialog.remove();
      resolve(yes);
    };
    const buttons = [button("Cancel", answer(false)), button(verb, answer(true), "primary")];
    const parts = [
      h("h2", null, question),
      h("p", null, consequence),
      h("div", { class: "bar end" }, buttons),
    ];
    const attributes = { "aria-label": question, oncancel: answer(false) };
    const dialog = h("dialog", attributes, h("div", { class: "stack snug" }, parts));
    document.body.append(dialog);
    dialog.showModal();
  });
}

export class EpisodePage {
  constructor(id, { client, catalogue, main, listEpisodes }) {
    Object.assign(this, { id, client, catalogue, listEpisodes, episode: null, showings: 0 });
    this.home = `/console/episodes/${encodeURIComponent(id)}`;
    this.control = `/episodes/${encodeURIComponent(id)}`;
    this.seen = { calls: 0, events: 0, rewinds: 0 };
    this.refreshing = Promise.resolve();
    this.link = (key, label) =>
      h("a", { href: `#/${id}/data/${key}` }, h("span", { class: "id" }, key), label && ` ${label}`);
    const link = (key) => (catalogue.prefixes.includes(key.split("-")[0]) ? this.link(key) : null);
    this.look = { raw: true, link };
    const load = (number) => client.get(`${this.home}/calls/${number}`);
    this.timeline = new Timeline({ look: this.look, load });
    this.title = h("h1", { tabindex: -1 }, id);
    this.facts = h("div", { class: "bar faint" });
    this.problems = h("div", { class: "problems" });
    this.body = h("div");
    this.tabs = TABS.map((tab) => h("a", { href: `#/${id}/${tab}` }, words(tab)));
    const naming = h("div", { class: "grow" }, this.title, this.facts);
    const head = h("header", { class: "bar" }, naming, this.actions());
    const tabs = h("nav", { class: "tabs", "aria-label": "Views" }, this.tabs);
    this.element = h("div", { class: "stack snug" }, head, this.problems, tabs, this.body);
    fill(main, this.element);
    this.title.focus();
  }

  actions() {
    const action = (label, work, kind) => {
      const made = button(label, () => attempt(made, this.problems, work), kind);
      return made;
    };
    const loses = () =>
      this.episode?.player
        ? `${this.episode.player} is playing it. Their trial ends, and is saved as it stands.`
        : "Its calls and changes are lost. Fork it first to keep them.";
    const go = async (hash) => {
      await this.listEpisodes();
      location.hash = hash;
    };
    return [
      action("Fork", async () =>
        go(`#/${(await this.client.send("POST", `${this.control}/fork`)).id}`),
      ),
      action("Reset", async () => {
        if (await confirmed(`Reset ${this.id}?`, loses(), "Reset"))
          await this.steer("POST", "reset");
      }),
      action(
        "Close",
        async () => {
          if (!(await confirmed(`Close ${this.id}?`, loses(), "Close"))) return;
          await this.client.send("DELETE", this.control);
          await go("#/");
        },
        "danger",
      ),
    ];
  }

  async steer(method, route, body) {
    await this.client.send(method, `${this.control}/${route}`, body);
    await this.refresh();
  }

  /** One at a time, since each asks for what the last one did not bring. */
  refresh() {
    this.refreshing = this.refreshing.catch(() => {}).then(() => this.catchUp());
    return this.refreshing;
  }

  async catchUp() {
    if (this.gone) return;
    let reply;
    try {
      reply = await this.client.get(this.home, this.seen);
    } catch (error) {
      if (error.status !== 404) throw error;
      this.gone = true;
      fill(this.element, this.title, notice("warn", "This episode is closed, or never was open."));
      return;
    }
    const { episode, news } = reply;
    const [was, rewound] = [this.episode, news && news.rewinds !== this.seen.rewinds];
    if (rewound) {
      this.seen = { calls: 0, events: 0, rewinds: news.rewinds };
      this.timeline.clear();
      this.trying = this.bench = null;
    }
    if (news) {
      this.seen.calls += news.calls.length;
      this.seen.events += news.events.length;
      this.timeline.add(news.calls, news.events);
    }
    this.episode = episode;
    if (JSON.stringify(was) !== JSON.stringify(episode)) this.describe(episode);
    if (this.seen.calls < episode.calls) await this.catchUp();
    else if (was && (rewound || (news && ["diff", "grade"].includes(this.place[0])))) this.render();
  }

  describe(episode) {
    const { task, seed, world, faults, outcome, player } = episode;
    fill(this.title, task ?? "Sandbox");
    document.title = `${this.id} ${task ?? "Sandbox"} · mockcorp`;
    const facts = [this.id, `seed ${seed}`, world, `${readableTime(episode.time)} UTC`];
    fill(
      this.facts,
      h("span", null, facts.join(" · ")),
      faults && pill(`faults: ${faults.name}`, "warn"),
      episode.parts > 1 && pill(`part ${episode.part} of ${episode.parts}`),
      player && pill(`${player} is playing`, "warn"),
      outcome && pill(`finished: ${outcome}`, "info"),
    );
    this.overview?.update(episode);
  }

  show(tab, subject, query) {
    this.place = [TABS.includes(tab) ? tab : TABS[0], subject, query];
    this.tabs.forEach(
      (link, at) => (link.ariaCurrent = TABS[at] === this.place[0] ? "page" : null),
    );
    this.render();
  }

  /** A view that arrives after a later one was asked for is dropped. */
  async render() {
    const showing = (this.showings += 1);
    const [tab, subject, query] = this.place;
    let view;
    try {
      if (!this.episode) await this.refresh();
      view = this.gone ? null : await this[`${tab}Tab`](subject, query);
    } catch (error) {
      view = notice("bad", error.message);
    }
    if (showing === this.showings && this.body.firstChild !== view) fill(this.body, view);
  }

  overviewTab() {
    this.overview ??= new Overview(this);
    return this.overview.element;
  }

  timelineTab() {
    return this.timeline.element;
  }

  async diffTab() {
    return diffView(await this.client.get(`${this.control}/diff`), this.look);
  }

  async gradeTab() {
    if (this.catalogue.addresses)
      return emptyState("These services are graded by their own benchmark. See the diff instead.");
    if (!this.episode.task)
      return emptyState("A sandbox has no task to grade. See its diff instead.");
    const grade = await this.client.get(`${this.control}/grade`);
    const early =
      !grade.outcome &&
      notice("info", "The task is not finished. This is its grade if it ended now.");
    return h("div", { class: "stack snug" }, early, gradeView(grade, this.look));
  }

  async dataTab(subject, query) {
    this.data ??= new DataTab(this);
    await this.data.show(subject, query);
    return this.data.element;
  }

  async tryTab() {
    if (this.trying) return this.trying;
    const call = (tool, args) => this.client.send("POST", `${this.home}/calls`, { tool, args });
    const tools = await this.client.get(`${this.home}/tools`);
    const bench = new Workbench(tools, { call, zone: this.episode.actor.timezone });
    const menu = toolMenu(bench, bench.kit.tools, (tool) => bench.prepare(tool));
    fill(bench.place, h("div", { class: "card" }, emptyState("Choose a tool. ", TRYING)));
    this.bench = bench;
    this.trying = h("div", { class: "split" }, menu, bench.stage);
    return this.trying;
  }
}
