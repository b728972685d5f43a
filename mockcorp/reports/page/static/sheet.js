// One trial, in a dialog over the report.

import { button, fill, h, notice } from "../web/dom.js";
import { verdictPill } from "./explorer.js";
import { evidenceView, lineView } from "./trial.js";
import { unpacked } from "./unpacking.js";

export class TrialSheet {
  constructor(explorer) {
    this.explorer = explorer;
    this.title = h("div", { class: "grow" });
    this.body = h("div", { class: "sheet-body stack" });
    this.steppers = [
      ["Previous", -1],
      ["Next", 1],
    ].map(([label, step]) => {
      const stepper = button(label, () => this.step(step));
      stepper.setAttribute("aria-label", `${label} trial`);
      return stepper;
    });
    this.closer = button("Close", () => this.leave());
    const actions = h("div", { class: "bar" }, this.steppers, this.closer);
    const attributes = {
      class: "sheet",
      "aria-labelledby": "trial-title",
      oncancel: (event) => {
        event.preventDefault();
        this.leave();
      },
      onmousedown: (event) => {
        if (event.target !== this.element || event.offsetX >= 0) return;
        event.preventDefault();
        this.leave();
      },
    };
    this.element = h(
      "dialog",
      attributes,
      h("div", { class: "sheet-head" }, this.title, actions),
      this.body,
    );
  }

  neighbour(step) {
    const at = this.explorer.matching.indexOf(this.trial);
    return at < 0 ? undefined : this.explorer.matching[at + step];
  }

  step(step) {
    const number = this.neighbour(step)?.number;
    if (!number) return;
    history.replaceState(null, "", `#trial-${number}`);
    this.open(number);
  }

  async open(number) {
    const trial = this.explorer.trials[number - 1];
    if (!trial) return this.dismiss();
    this.trial = trial;
    const facts = [
      trial.agent,
      trial.seed !== null && `seed ${trial.seed}`,
      trial.trial !== null && `trial ${trial.trial}`,
      trial.stress && `under ${trial.stress}`,
    ].filter(Boolean);
    fill(
      this.title,
      h("h2", { id: "trial-title" }, h("bdi", null, trial.task), " ", verdictPill(trial)),
      h(
        "p",
        { class: "faint" },
        facts.map((fact, at) => [at > 0 && " · ", h("bdi", null, fact)]),
      ),
    );
    this.steppers.forEach((one, forward) =>
      one.setAttribute("aria-disabled", !this.neighbour(forward || -1)),
    );
    fill(this.body);
    if (!this.element.open) {
      this.element.showModal();
      this.closer.focus();
    }
    const view = await this.viewOf(trial);
    if (this.trial === trial) fill(this.body, view);
  }

  async viewOf(trial) {
    if (trial.evidence !== "here") return lineView(trial, trial.evidence);
    try {
      const evidence = await unpacked(`evidence-${trial.number}`);
      return evidenceView(trial, evidence, this.tab, (tab) => (this.tab = tab));
    } catch (error) {
      return [lineView(trial, "damaged"), notice("warn", error.message)];
    }
  }

  /** For when the address has already moved on. */
  dismiss() {
    this.trial = this.tab = undefined;
    this.element.close();
  }

  leave() {
    const { trial } = this;
    this.dismiss();
    this.explorer.reveal(trial);
  }
}
