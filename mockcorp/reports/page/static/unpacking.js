// The data that the page carries, as gzip in base64.

export async function unpacked(id) {
  const letters = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at += 1) bytes[at] = letters.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** `trials` has one object for each, and `columns[name].values` every value that they have. */
export async function loadTrials() {
  const columns = await unpacked("trial-index");
  class TrialLine {
    constructor(number) {
      this.number = number;
    }
  }
  // Getters, so that a large report holds each column once and not each field of each trial.
  for (const [name, { values, at }] of Object.entries(columns)) {
    Object.defineProperty(TrialLine.prototype, name, {
      get() {
        return values[at[this.number - 1]];
      },
    });
  }
  return { columns, trials: columns.agent.at.map((_, at) => new TrialLine(at + 1)) };
}
