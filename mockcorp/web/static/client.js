// Talking to the server with a token.
//
// The token is kept for this tab alone and sent as a header. There is no cookie, so a request that
// another site makes the browser send carries no authority.

import { fill, h, notice } from "./dom.js";

export class Client {
  constructor(kind) {
    this.key = `mockcorp.${kind}`;
    this.onrefused = () => {};
    this.takeTokenFromAddress();
    addEventListener("hashchange", () => this.takeTokenFromAddress() && location.reload());
  }

  takeTokenFromAddress() {
    if (!location.hash.startsWith("#token=")) return false;
    this.token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
    history.replaceState(null, "", location.pathname);
    return true;
  }

  get token() {
    return sessionStorage.getItem(this.key) ?? "";
  }

  set token(token) {
    sessionStorage.setItem(this.key, token.trim());
  }

  get(path, query = {}) {
    const given = Object.entries(query).filter(([, value]) => value !== null && value !== "");
    return this.send("GET", given.length ? `${path}?${new URLSearchParams(given)}` : path);
  }

  async send(method, path, body) {
    const token = /^[ -~]*$/.test(this.token) ? this.token : "";
    const request = { method, headers: { Authorization: `Bearer ${token}` } };
    const response = await fetch(path, { ...request, body: JSON.stringify(body) }).catch(() => {
      throw new Error("The server does not answer. Is it still running?");
    });
    const reply = await response.json().catch(() => null);
    if (response.ok) return reply;
    if (response.status === 401) this.onrefused();
    const message = reply?.error?.message ?? `The server answered ${response.status}.`;
    throw Object.assign(new Error(message), { status: response.status });
  }

  /** Resolves to the reply of `path`, having asked for a token until one opens it. */
  async signIn(place, path, { title, label, hint }) {
    let problem = null;
    for (;;) {
      try {
        if (this.token) return await this.get(path);
      } catch (error) {
        problem = error.status === 401 ? "The server does not know that token." : error.message;
      }
      const input = h("input", {
        id: "token",
        type: "password",
        required: true,
        autocomplete: "off",
      });
      await new Promise((resolve) => {
        const onsubmit = (event) => {
          event.preventDefault();
          this.token = input.value;
          resolve();
        };
        const field = [h("label", { for: "token" }, label), input, h("p", { class: "hint" }, hint)];
        const parts = [
          h("h1", null, title),
          problem && notice("bad", problem),
          h("div", { class: "field" }, field),
          h("button", { class: "primary" }, "Open"),
        ];
        fill(place, h("main", null, h("form", { class: "card gate stack", onsubmit }, parts)));
        input.focus();
      });
    }
  }
}
