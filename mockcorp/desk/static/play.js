// From the token to the desk, and from one part or task to the next.

import { Client } from "../web/client.js";
import { button, fill, h, notice, pill } from "../web/dom.js";
import { attempt, schemaForm } from "../web/forms.js";
import { themeSwitch } from "../web/theme.js";
import { counted, readableTime } from "../web/wording.js";
import { Desk } from "./desk.js";

const app = document.querySelector("#app");
const readings = h("div", { class: "bar" });
const client = new Client("episode");
let desk = null;
let watching = false;

function gate(title, ...parts) {
  desk = null;
  const heading = h("h1", { tabindex: -1 }, title);
  fill(app, h("main", null, h("div", { class: "card gate stack" }, heading, parts)));
  (app.querySelector("input") ?? heading).focus();
}

function onward(label, action) {
  const problems = h("div", { class: "problems" });
  const made = button(label, () => attempt(made, problems, action), "primary");
  return [problems, made];
}

async function call(tool, args) {
  const made = await client.send("POST", "/play/calls", { tool, args });
  await show(made.seat);
  return made.call;
}

function askName() {
  const name = { type: "string", label: "Your name", description: "The result is filed under it." };
  const form = schemaForm(
    { properties: { name }, required: ["name"] },
    {
      submit: "Start",
      onsubmit: async (body) => show(await client.send("POST", "/play/seat", body)),
    },
  );
  const rules = "You get the request and the tools that an agent would, and are graded as it is.";
  gate("Do this task yourself", h("p", null, rules), form);
}

function warnUnrecorded(seat) {
  const carryOn = async () => {
    watching = true;
    await show(seat);
  };
  gate("No result will be kept", h("p", null, seat.unrecorded), onward("Carry on", carryOn));
}

function ending({ problem, saved, place }) {
  if (problem) {
    const again = async () => show(await client.get("/play/seat"));
    return gate("Finished, but not saved", notice("bad", problem), onward("Try again", again));
  }
  const kept = h(
    "p",
    null,
    saved ? "Your work is saved. Its grade is not shown here." : "The task has ended.",
  );
  if (!place) return gate("Finished", kept);
  const over = h("p", null, "The server has stopped, and you can close this page.");
  if (place.number === place.of) return gate("All tasks finished", kept, over);
  const next = async () => show(await client.send("POST", "/play/next"));
  return gate(`Task ${place.number} of ${place.of} finished`, kept, onward("Next task", next));
}

async function show(seat) {
  const { actor, place } = seat;
  fill(
    readings,
    place && pill(`Task ${place.number} of ${place.of}`, "info"),
    seat.player && h("span", { class: "text" }, seat.player),
    h("span", { class: "faint" }, `acting as ${actor.name}`),
    h("span", null, readableTime(seat.time, actor.timezone), " ", pill(actor.timezone)),
    h("span", { class: "faint" }, counted(seat.calls, "call")),
  );
  if (seat.outcome) return ending(seat);
  if (!seat.player && !seat.unrecorded) return askName();
  if (!seat.player && !watching) return warnUnrecorded(seat);
  if (seat.prompt === null) {
    const fresh =
      "The next request comes in a new conversation. An agent would remember nothing of this one.";
    return gate(
      "This part is finished",
      h("p", null, fresh),
      onward("Begin the next", () => call("task_get", {})),
    );
  }
  if (desk?.conversation !== seat.conversation) {
    const [tools, calls] = await Promise.all([
      client.get("/play/tools"),
      client.get("/play/calls"),
    ]);
    desk = new Desk(seat, tools, calls, call);
    fill(app, desk.element);
    desk.home();
  }
  return desk.update(seat);
}

fill(document.querySelector("#status"), readings, themeSwitch());
addEventListener("popstate", () => desk && (desk.bench.resume() || desk.home()));
const hint = "mockcorp serve and mockcorp play print it, and the console shows it.";
const asking = { title: "Play a task", label: "Episode token", hint };
show(await client.signIn(app, "/play/seat", asking)).catch((error) =>
  gate("The page cannot start", notice("bad", error.message)),
);
