import type { VNode } from "preact";
import { status } from "../lib/live";
import { useStore } from "../lib/store";
import { Select } from "./Select";

export const useProjects = (): string[] => Object.keys(useStore(status)?.by_project ?? {}).filter(Boolean);

interface Props {
  /** What choosing no project is called. */
  none: string;
  value: string;
  onValue: (value: string) => void;
  bare?: boolean;
}

export function ProjectSelect({ none, value, onValue, bare }: Props): VNode {
  const names = [...new Set([...useProjects(), value])].filter(Boolean);
  return <Select label="Project" bare={bare} value={value} onValue={onValue} options={[["", none], ...names.map((name): [string, string] => [name, `📁 ${name}`])]} />;
}
