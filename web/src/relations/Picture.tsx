import type { VNode } from "preact";
import type { Relation } from "../lib/types";
import { shorten } from "../lib/words";
import { layOut, pill } from "./tree";
import type { Spot, Surrounding } from "./tree";
import { attribute, nameOf, spaced } from "./words";

interface Props {
  picture: Surrounding;
  selected?: string;
  onSelect: (id?: string) => void;
}

const margin = 14;
/** A picture is scaled down to fit, but no further than this. Past that it scrolls. */
const leastScale = 0.75;

/** SVG, so that a keyboard and a screen reader can reach each entity. */
export function Picture({ picture, selected, onSelect }: Props): VNode {
  const spots = layOut(picture.entities, innerWidth > 760);
  const all = [...spots.values()];
  const left = Math.min(...all.map((s) => s.x)) - pill.width / 2 - margin;
  const [width, height] = [Math.max(...all.map((s) => s.x)) + pill.width / 2 + margin - left, Math.max(...all.map((s) => s.y)) + 2 * margin + 8];
  const between = (a: string, b?: string): Relation[] => picture.relations.filter((r) => (r.from === a && r.to === b) || (r.from === b && r.to === a));
  const across = picture.relations.filter((r) => spots.get(r.from)?.entity.via !== r.to && spots.get(r.to)?.entity.via !== r.from);
  return (
    <div class="picture" onKeyDown={(event) => event.key === "Escape" && onSelect(undefined)}>
      <svg role="group" aria-label="The relations" viewBox={`${left} ${-margin} ${width} ${height}`} width={width} height={height} style={{ minWidth: `${leastScale * width}px` }}>
        {across.map((r) => (
          <Across key={`${r.from} ${r.label} ${r.to}`} relation={r} from={spots.get(r.from) as Spot} to={spots.get(r.to) as Spot} lit={r.from === selected || r.to === selected} />
        ))}
        {all.map((spot) => spot.entity.via && <Branch key={spot.entity.id} spot={spot} parent={spots.get(spot.entity.via) as Spot} relations={between(spot.entity.id, spot.entity.via)} />)}
        {all.map((spot) => (
          <Pill key={spot.entity.id} spot={spot} selected={spot.entity.id === selected} onSelect={() => onSelect(spot.entity.id)} />
        ))}
      </svg>
    </div>
  );
}

function Branch({ spot, parent, relations }: { spot: Spot; parent: Spot; relations: Relation[] }): VNode {
  const [start, end] = [parent.x + (spot.side * pill.width) / 2, spot.x - (spot.side * pill.width) / 2];
  const bend = start + spot.side * 22;
  const words = [...new Set(relations.map((r) => (r.sensitive ? "sensitive" : (r.past ? "was: " : "") + attribute(r, parent.entity.id))))].join(", ");
  return (
    <g class="branch" data-past={relations.every((r) => r.past)} data-proposed={relations.every((r) => r.proposal)}>
      <path d={`M${start} ${parent.y}C${(start + bend) / 2} ${parent.y} ${start} ${spot.y} ${bend} ${spot.y}H${end}`} />
      <text x={end - spot.side * 5} y={spot.y - 5} text-anchor={spot.side > 0 ? "end" : "start"}>
        <title>{words}</title>
        {shorten(words, 17)}
      </text>
    </g>
  );
}

/** A relation between two branches. It is faint until one of its ends is selected. */
function Across({ relation, from, to, lit }: { relation: Relation; from: Spot; to: Spot; lit: boolean }): VNode {
  const outwards = from.x === to.x ? from.side * (pill.width / 2 + 60) : 0;
  const [x, y] = [(from.x + to.x) / 2 + outwards, (from.y + to.y) / 2];
  return (
    <g class="across" data-lit={lit}>
      <path d={`M${from.x} ${from.y}Q${x + outwards} ${y} ${to.x} ${to.y}`} />
      {lit && (
        <text x={x} y={y} text-anchor="middle">
          {relation.sensitive ? "sensitive" : spaced(relation.label)}
        </text>
      )}
    </g>
  );
}

function Pill({ spot: { entity, x, y }, selected, onSelect }: { spot: Spot; selected: boolean; onSelect: () => void }): VNode {
  const name = entity.sensitive ? "Sensitive" : nameOf(entity.id, entity.name);
  const more = Object.values(entity.more ?? {}).reduce((sum, n) => sum + n, 0);
  const extra = entity.via && more > 0 ? ` +${more}` : "";
  // A CJK character is twice as wide.
  const room = (15 - extra.length) / (/[\u2e80-\ud7ff]/.test(name) ? 2 : 1);
  const brief = shorten(name, Math.floor(room));
  return (
    <g
      class="node pill"
      transform={`translate(${x} ${y})`}
      data-type={entity.type}
      data-centre={!entity.via}
      data-vague={entity.proposed || entity.unnamed}
      role="button"
      tabindex={0}
      aria-label={`${name} (${entity.type})${brief + extra === name ? "" : `, shown as ${brief}${extra}`}`}
      aria-pressed={selected}
      onClick={onSelect}
      onKeyDown={(event) => (event.key === "Enter" || event.key === " ") && (event.preventDefault(), onSelect())}
    >
      <rect x={-pill.width / 2} y={-pill.height / 2} width={pill.width} height={pill.height} rx={pill.height / 2} />
      <text>
        {brief}
        <tspan>{extra}</tspan>
      </text>
    </g>
  );
}
