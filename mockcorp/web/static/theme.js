import { segmented } from "./dom.js";

const THEME_KEY = "mockcorp.theme";
const THEMES = [
  ["auto", "Auto"],
  ["light", "Light"],
  ["dark", "Dark"],
];

/** Applies the theme that was last chosen, and gives the buttons that change it. */
export function themeSwitch() {
  // A browser may deny storage to a page that was opened from a file.
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  const apply = (theme) => {
    document.documentElement.dataset.theme = theme;
    stored((storage) => storage.setItem(THEME_KEY, theme));
  };
  const chosen = stored((storage) => storage.getItem(THEME_KEY)) ?? "auto";
  apply(chosen);
  return segmented("Theme", THEMES, apply, chosen);
}
