// Turns a kernel's iopub messages into the outputs that a notebook stores.

import type { ICodeCell, IMimeBundle, IOutput } from "@jupyterlab/nbformat";
import type { KernelMessage } from "@jupyterlab/services";
import { splitLines } from "./notebook-file.ts";

type Display = KernelMessage.IDisplayDataMsg["content"];

export class OutputRecorder {
  /** The outputs shown under each display id. A later cell may update them. */
  private readonly displays = new Map<string, IOutput[]>();
  private clearBeforeNext: ICodeCell | undefined;

  record(cell: ICodeCell, { header, content }: KernelMessage.IIOPubMessage): void {
    const output_type = header.msg_type;
    switch (output_type) {
      case "execute_input":
        cell.execution_count = (content as KernelMessage.IExecuteInputMsg["content"]).execution_count;
        break;
      case "stream":
        this.print(cell, content as KernelMessage.IStreamMsg["content"]);
        break;
      case "error":
        this.outputsOf(cell).push({ ...content, output_type } as IOutput);
        break;
      case "execute_result":
      case "display_data":
      case "update_display_data":
        this.display(cell, output_type, content as Display);
        break;
      case "clear_output":
        if ("wait" in content && content.wait) this.clearBeforeNext = cell;
        else cell.outputs = [];
    }
  }

  private outputsOf(cell: ICodeCell): IOutput[] {
    if (this.clearBeforeNext === cell) cell.outputs = [];
    this.clearBeforeNext = undefined;
    return cell.outputs;
  }

  private print(cell: ICodeCell, { name, text }: KernelMessage.IStreamMsg["content"]): void {
    const outputs = this.outputsOf(cell);
    const last = outputs.at(-1);
    if (last?.output_type !== "stream" || last.name !== name) {
      outputs.push({ name, output_type: "stream", text: splitLines(text) });
      return;
    }
    const lines = last.text as string[];
    for (const line of splitLines((lines.pop() ?? "") + text)) lines.push(line);
  }

  private display(cell: ICodeCell, output_type: string, { transient, ...content }: Display): void {
    const data = splitBundle(content.data);
    const id = transient?.display_id;
    const sharingId = (id && this.displays.get(id)) || [];
    for (const output of sharingId) Object.assign(output, { data, metadata: content.metadata });
    if (output_type === "update_display_data") return;

    const output = { ...content, data, output_type } as IOutput;
    this.outputsOf(cell).push(output);
    sharingId.push(output);
    if (id) this.displays.set(id, sharingId);
  }
}

function splitBundle(data: IMimeBundle): IMimeBundle {
  const isText = (mime: string) => mime.startsWith("text/") || mime === "image/svg+xml";
  return Object.fromEntries(
    Object.entries(data).map(([mime, value]) => [
      mime,
      typeof value === "string" && isText(mime) ? splitLines(value) : value,
    ]),
  );
}
