import type { VNode } from "preact";
import { token, user } from "./lib/session";
import { useStore } from "./lib/store";
import { Shell } from "./Shell";
import { SignIn } from "./SignIn";

export function App(): VNode {
  const [signedIn, shown] = [useStore(token), useStore(user)];
  return signedIn ? <Shell key={`${signedIn} ${shown}`} /> : <SignIn />;
}
