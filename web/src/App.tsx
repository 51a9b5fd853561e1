import type { VNode } from "preact";
import { token } from "./lib/session";
import { useStore } from "./lib/store";
import { Shell } from "./Shell";
import { SignIn } from "./SignIn";

export function App(): VNode {
  const signedIn = useStore(token);
  return signedIn ? <Shell key={signedIn} /> : <SignIn />;
}
