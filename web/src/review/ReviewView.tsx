import type { VNode } from "preact";
import { Heading } from "../parts/Heading";
import { AutomaticChanges } from "./AutomaticChanges";
import { Conflicts } from "./Conflicts";
import { Inbox } from "./Inbox";
import { Leaving } from "./Leaving";
import { Merges } from "./Merges";

export function ReviewView(): VNode {
  return (
    <div class="page">
      <Heading title="Review" lead="What waits for your word, and what Hyphel did by itself." />
      <Inbox />
      <Conflicts />
      <Merges />
      <Leaving />
      <AutomaticChanges />
    </div>
  );
}
