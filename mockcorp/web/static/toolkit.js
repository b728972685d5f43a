// Which tools go with which records, and the records that replies have shown so far.

import { labelOf } from "./records.js";
import { isObject } from "./values.js";
import { words } from "./wording.js";

const TITLES = {
  task_get: "Notifications",
  task_ask: "Ask the requester",
  task_refresh_auth: "Renew session",
};

export function toolTitle(tool) {
  return TITLES[tool.name] ?? words(tool.name.slice(tool.service.length + 1));
}

export function requiredBy(tool) {
  return tool.input_schema.required ?? [];
}

export class Toolkit {
  constructor({ services, tables, tools }) {
    Object.assign(this, { services, tables, tools, seen: new Map() });
  }

  named(name) {
    return this.tools.find((tool) => tool.name === name);
  }

  tableOf(id) {
    return typeof id === "string" ? this.tables[id.split("-")[0]] : undefined;
  }

  remember(value) {
    if (isObject(value) && this.tableOf(value.id)) {
      this.seen.set(value.id, { ...this.seen.get(value.id), ...value });
    }
    if (value && typeof value === "object")
      for (const part of Object.values(value)) this.remember(part);
  }

  /** The ids seen so far that an argument could take, each with its name. */
  suggestions(tool, argument) {
    const tables = tool.refers[argument];
    const fitting = () => [...this.seen].filter(([id]) => tables.includes(this.tableOf(id)));
    return tables && (() => fitting().map(([id, record]) => [id, labelOf(record)]));
  }

  /** Each tool that takes this record, with the argument by which it does. */
  uses(id) {
    const table = this.tableOf(id);
    return this.tools.flatMap((tool) =>
      Object.keys(tool.refers)
        .filter((argument) => tool.refers[argument].includes(table))
        .map((argument) => {
          const many = tool.input_schema.properties[argument].type === "array";
          const own = tool.subjects[0] === argument;
          return { tool, argument, own, args: { [argument]: many ? [id] : id } };
        }),
    );
  }

  getter(id) {
    const gets = ({ tool, own }) => own && tool.method === "GET" && tool.path.endsWith("}");
    return this.uses(id).find(gets);
  }

  finder(id) {
    const lists = (tool) =>
      !tool.writes && !requiredBy(tool).length && tool.description.includes("`q` searches id");
    const tool = this.tools.find(
      (each) => each.gives && each.gives === this.tableOf(id) && lists(each),
    );
    return tool && { tool, args: { q: id } };
  }
}
