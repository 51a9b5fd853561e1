import { useLayoutEffect, useState } from "preact/hooks";

/** A value that components outside one another can follow. */
export class Store<T> {
  readonly #followers = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const follower of [...this.#followers]) follower(value);
  }

  follow(follower: (value: T) => void): () => void {
    this.#followers.add(follower);
    return () => this.#followers.delete(follower);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(() => store.value);
  useLayoutEffect(() => {
    setSeen(() => store.value);
    return store.follow((value) => setSeen(() => value));
  }, [store]);
  return store.value;
}
