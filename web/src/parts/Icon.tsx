import type { VNode } from "preact";

const ring = (x: number, y: number, r: number): string => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const shapes = {
  list: "M4 5h12M4 10h12M4 15h8",
  menu: "M3 5h14M3 10h14M3 15h14",
  graph: `${ring(5, 6, 2)}${ring(15, 5, 2)}${ring(11, 15, 2)}M7 6l6-1M6 8l4 5M14.300 7l-2.600 6`,
  chat: "M3 4h14v10H9l-4 3v-3H3z",
  question: `${ring(10, 10, 7.5)}M8 8a2 2 0 1 1 2.800 1.800c-.6.300-.8.700-.8 1.400M10 13.800v.1`,
  inbox: "M3 11l2-7h10l2 7v5H3zM3 11h4l1 2h4l1-2h4",
  search: `${ring(9, 9, 5.5)}M13 13l4 4`,
  chart: "M4 16v-5M10 16V4M16 16V8",
  clock: `${ring(10, 10, 7.5)}M10 6v4l3 2`,
  sliders: `M3 6h7M14 6h3M3 14h3M10 14h7${ring(12, 6, 2)}${ring(8, 14, 2)}`,
  pin: "M7 3h6l-.5 5 2.500 4H5l2.500-4zM10 12v5",
  edit: "M4 16l.7-3.500L13.500 3.700l2.800 2.800-8.800 8.800zM11.500 5.700l2.800 2.800",
  link: "M8 12l4-4M9 5.500l1-1a3.500 3.500 0 0 1 5.500 5.500l-1 1M11 14.500l-1 1A3.500 3.500 0 0 1 4.500 10l1-1",
  archive: "M3 4h14v3.500H3zM4.500 7.500V16h11V7.500M8 11h4",
  restore: "M4 4v4h4M4.500 8A6 6 0 1 1 4.500 12.500",
  trash: "M4 6h12M8 6V4h4v2M5.500 6l.7 10h7.600l.7-10",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4",
  close: "M5 5l10 10M15 5L5 15",
  lock: "M5 9h10v7H5zM7 9V7a3 3 0 0 1 6 0v2",
};

export type IconName = keyof typeof shapes;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={shapes[name]} />
    </svg>
  );
}
