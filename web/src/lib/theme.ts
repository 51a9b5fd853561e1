import { Store } from "./store";

const key = "hyphel.theme";

/** light, dark, or empty for the system's. */
export const theme = new Store(localStorage.getItem(key) ?? "");

export function setTheme(name: string): void {
  localStorage.setItem(key, name);
  document.documentElement.style.colorScheme = name;
  theme.set(name);
}
