import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { act } from "../lib/act";
import { ImportDialog } from "./ImportDialog";
import { importing } from "./importing";
import { chosen, dropped } from "./upload";
import type { Picked } from "./upload";

export function DropZone(): VNode {
  const filePicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const open = (files: Picked[]): void => {
    if (files.length > 0) importing((close) => <ImportDialog files={files} onClose={close} />);
  };
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    open(chosen(input.files));
    input.value = "";
  };
  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setOver(true);
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    setOver(false);
    const transfer = event.dataTransfer;
    if (transfer) act(() => dropped(transfer).then(open));
  };
  return (
    <div class={over ? "drop-zone over" : "drop-zone"} onDragOver={hover} onDragLeave={() => setOver(false)} onDrop={drop}>
      <p class="muted">Drop files, a folder or a ZIP here</p>
      <div class="row">
        <button onClick={() => filePicker.current?.click()}>Choose files</button>
        <button onClick={() => folderPicker.current?.click()}>Choose a folder</button>
      </div>
      <input ref={filePicker} type="file" multiple hidden onChange={pick} />
      <input ref={folderPicker} type="file" {...{ webkitdirectory: true }} hidden onChange={pick} />
    </div>
  );
}
