import { useState } from "preact/hooks";
import { messageOf } from "./api";
import { Store } from "./store";

export interface Toast {
  text: string;
  failed?: boolean;
  undo?: () => Promise<unknown>;
}

export const toast = new Store<Toast | undefined>(undefined);

/** Does something for a button, and says so if it fails. */
export function act(work: () => Promise<unknown>, done?: string, undo?: () => Promise<unknown>): void {
  work().then(
    () => done && toast.set({ text: done, undo }),
    (error) => toast.set({ text: messageOf(error), failed: true }),
  );
}

export interface Submission {
  busy: boolean;
  error?: string;
  /** Makes an event handler of some work. It does not start twice at once. */
  run: (work: () => Promise<unknown>) => (event?: Event) => void;
}

/** For a form, which shows its own error and keeps what was typed. */
export function useSubmission(): Submission {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  return {
    ...state,
    run: (work) => (event) => {
      event?.preventDefault();
      if (state.busy) return;
      setState({ busy: true });
      work().then(
        () => setState({ busy: false }),
        (error) => setState({ busy: false, error: messageOf(error) }),
      );
    },
  };
}
