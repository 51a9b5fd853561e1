import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { act } from "../lib/act";
import { query, request } from "../lib/api";
import { status } from "../lib/live";

export function ImportButton(): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [busy, setBusy] = useState(false);
  const upload = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    if (!file) return;
    setBusy(true);
    const done = (): void => {
      input.value = "";
      setBusy(false);
    };
    act(() => request("POST", `/v1/import${query({ user: status.value?.user })}`, file).finally(done), "Imported.");
  };
  return (
    <>
      <button aria-busy={busy} onClick={() => picker.current?.click()}>
        {busy ? "Importing…" : "Import"}
      </button>
      <input ref={picker} type="file" accept=".zip" hidden onChange={(event) => upload(event.currentTarget)} />
    </>
  );
}
