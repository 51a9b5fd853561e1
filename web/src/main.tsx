import { render } from "preact";
import { App } from "./App";
import { readRoute, route } from "./lib/route";
import { readLink } from "./lib/session";
import { setTheme, theme } from "./lib/theme";
import "./styles/index.css";

async function arrive(): Promise<void> {
  await readLink().catch(() => undefined); // the sign-in page follows
  route.set(readRoute());
}

setTheme(theme.value);
addEventListener("hashchange", () => void arrive());
await arrive();
render(<App />, document.body.appendChild(document.createElement("div")));
