import type { VNode } from "preact";
import { Icon } from "./Icon";
import type { IconName } from "./Icon";

interface Props {
  icon: IconName;
  label: string;
  pressed?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, pressed, onClick }: Props): VNode {
  return (
    <button type="button" class="quiet icon-button" aria-label={label} title={label} aria-pressed={pressed} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
