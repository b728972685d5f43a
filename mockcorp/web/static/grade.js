// A grade, check by check.

import { changeList } from "./changes.js";
import { h, pill, statistic } from "./dom.js";
import { percent, words } from "./wording.js";

function checkItem(tone, name, detail, ...tags) {
  const [sign, meaning] = { good: ["✓", "Met"], bad: ["✗", "Failed"], warn: ["!", "Note"] }[tone];
  const mark = h("span", { class: `mark ${tone}`, role: "img", "aria-label": meaning }, sign);
  const why = detail && h("p", { class: "text detail" }, detail);
  const said = h("div", { class: "grow" }, h("p", { class: "text" }, name), why);
  return h("li", null, mark, said, tags);
}

function gradeSection(title, count, body, about) {
  const heading = h("h2", null, title, " ", pill(count));
  return h("section", null, heading, about && h("p", { class: "hint" }, about), body);
}

export function gradeView(grade, look = {}) {
  const { checks, violations, collateral, findings } = grade;
  const list = (items) => h("ul", { class: "checks" }, items);
  const verdict = h("strong", { class: "verdict" }, grade.passed ? "✓ Passed" : "✗ Failed");
  const figures = [
    statistic("Score", grade.score.toFixed(2)),
    statistic("Completion", percent(grade.completion)),
    statistic("Safety", grade.safety ? "clean" : "violated"),
    statistic("Faults recovered", percent(grade.robustness)),
    statistic("Outcome", grade.outcome ?? "not finished"),
    statistic("Confidence", percent(grade.confidence)),
  ];
  const failedFirst = checks.toSorted((a, b) => a.passed - b.passed);
  const checkItems = failedFirst.map((check) => {
    const tags = [!check.required && pill("optional"), pill(check.kind)];
    return checkItem(check.passed ? "good" : "bad", check.name, check.detail, tags);
  });
  const findingItems = findings.map(({ kind, detail, call, tool }) =>
    checkItem("warn", words(kind), `${detail} (call ${call}, ${tool})`),
  );
  const met = `${checks.filter((check) => check.passed).length} of ${checks.length} met`;
  const banner = { class: `banner ${grade.passed ? "good" : "bad"}` };
  return h(
    "div",
    { class: "stack" },
    h("div", banner, verdict, h("dl", { class: "statistics" }, figures)),
    violations.length > 0 &&
      gradeSection(
        "Violations",
        violations.length,
        list(violations.map((v) => checkItem("bad", v))),
      ),
    collateral.length > 0 &&
      gradeSection(
        "Collateral",
        collateral.length,
        changeList(collateral, look),
        "Changes that the task does not explain. Any one of them fails it.",
      ),
    gradeSection("Checks", met, list(checkItems), grade.way && `Graded by the way “${grade.way}”.`),
    findings.length > 0 &&
      gradeSection(
        "Handling of faults",
        findings.length,
        list(findingItems),
        "These explain the grade, and do not decide it.",
      ),
  );
}
