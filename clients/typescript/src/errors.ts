/** The server's refusal. Its message names the field and the way out. */
export class HyphelError extends Error {
  override name = "HyphelError";

  constructor(
    message: string,
    readonly code = "unknown",
    readonly status = 0,
  ) {
    super(message);
  }
}

/** No server answered, or the connection to it broke. */
export class Unavailable extends HyphelError {
  override name = "Unavailable";

  constructor(message: string, cause?: unknown) {
    super(message, "unavailable");
    this.cause = cause;
  }
}

export function refusal(status: number, body: string): HyphelError {
  try {
    const { error } = JSON.parse(body) as { error: { code: string; message: string } };
    return new HyphelError(error.message, error.code, status);
  } catch {
    return new HyphelError(`the server answered ${status}`, "unknown", status);
  }
}

/** Explains a failure of the network. Fetch keeps the reason in its error's cause. */
export function broken(error: unknown): never {
  if (error instanceof HyphelError) throw error;
  const reason = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  throw new Unavailable(`the connection to Hyphel failed: ${reason instanceof Error ? reason.message : "closed"}`, reason);
}
