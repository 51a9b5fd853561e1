export { Hyphel, type Options } from "./client.js";
export { HyphelError, Unavailable } from "./errors.js";
export type { Events } from "./events.js";
export { type FunctionTool, Provider } from "./provider.js";
export type * from "./types.js";
