// Names, counts and times as people read them.

const CAPITALS = new Set(["id", "ids", "crm", "hr", "sla", "sku", "url", "sql", "cc", "bcc", "po"]);

/** `owner_id` and `ownerId` both give "Owner ID". */
export function words(name) {
  const parts = String(name)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[\s_-]+/);
  const text = parts
    .map((p) => (CAPITALS.has(p) ? p.toUpperCase() : p))
    .join(" ")
    .trim();
  return (text.charAt(0).toUpperCase() + text.slice(1)).replace("IDS", "IDs");
}

export function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

export function percent(share) {
  return share === null || share === undefined ? "—" : `${Math.round(share * 1000) / 10}%`;
}

export function clipped(text, length) {
  const letters = [...text.slice(0, 2 * length + 2)];
  return letters.length > length ? `${letters.slice(0, length).join("")}…` : text;
}

export function isInstant(text) {
  return /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z$/.test(text) && !Number.isNaN(Date.parse(text));
}

const zoneFormats = new Map();

/** `2026-03-02 09:00:00`, on the clocks of a time zone. */
export function wallTime(instant, zone = "UTC") {
  if (!zoneFormats.has(zone)) {
    const style = { timeZone: zone, dateStyle: "short", timeStyle: "medium" };
    zoneFormats.set(zone, new Intl.DateTimeFormat("sv-SE", style));
  }
  return zoneFormats.get(zone).format(new Date(instant));
}

/** `Mon 2026-03-02 09:00`, with the seconds only where there are some. */
export function readableTime(instant, zone = "UTC") {
  const wall = wallTime(instant, zone);
  const day = new Date(`${wall.slice(0, 10)}T00:00Z`).toUTCString().slice(0, 3);
  return `${day} ${wall.replace(/:00$/, "")}`;
}
