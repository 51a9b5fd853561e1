import type { VNode } from "preact";
import { Store, useStore } from "../lib/store";
import { shorten } from "../lib/words";
import { Icon } from "./Icon";

const lifted = new Store<string[]>([]);

/** Whether a record's text is blurred: it is sensitive, and has not been clicked. */
export const useVeiled = (id: string, sensitive?: boolean): boolean => !useStore(lifted).includes(id) && !!sensitive;

export const lift = (id: string): void => lifted.set([...lifted.value, id]);

/** Stored text, blurred until clicked if it is sensitive. */
export function Veil({ id, sensitive, text }: { id: string; sensitive?: boolean; text: string }): VNode {
  if (!useVeiled(id, sensitive)) return <bdi class="text">{text}</bdi>;
  return (
    <button type="button" class="veil" title="Sensitive. Click to show" onClick={() => lift(id)}>
      <Icon name="lock" />
      <span class="unseen">Show sensitive text</span>
      <span aria-hidden="true">{shorten(text, 160)}</span>
    </button>
  );
}
