import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { act, toast } from "../lib/act";
import { useStore } from "../lib/store";
import { IconButton } from "./IconButton";

export function Toaster(): VNode {
  const shown = useStore(toast);
  useEffect(() => {
    const timer = setTimeout(() => shown?.failed || toast.set(undefined), shown?.undo ? 10_000 : 4000);
    return () => clearTimeout(timer);
  }, [shown]);
  const undo = shown?.undo;
  return (
    <div class="toaster" role="status">
      {shown && (
        <p class={shown.failed ? "toast bad" : "toast"}>
          <span>{shown.text}</span>
          {undo && <button onClick={() => act(undo, "Undone.")}>Undo</button>}
          <IconButton icon="close" label="Dismiss" onClick={() => toast.set(undefined)} />
        </p>
      )}
    </div>
  );
}
