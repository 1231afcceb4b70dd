// How a recorded run ended, for the views that record one.

import type { VNode } from "preact";
import type { Outcome } from "../inspect/recording.ts";
import { Chip, Code, Omission } from "./components.tsx";
import { counted } from "./text.ts";

function cutNote({ isCut, wasStopped }: Outcome, count: number, noun: string): string | undefined {
  if (!isCut) return undefined;
  const fate = wasStopped ? "the code was stopped soon after" : "the code ran on to its end";
  return `Recording ended after ${counted(count, noun)}, and ${fate}. To see more, add --limit ${count * 4} (in Python, limit=${count * 4}).`;
}

export function outcomeLines(outcome: Outcome, count: number, noun: string): string[] {
  return [outcome.error && `The run ended with ${outcome.error}`, cutNote(outcome, count, noun)].flatMap(
    (line) => line ?? [],
  );
}

export function Ending({ outcome, count, noun }: { outcome: Outcome; count: number; noun: string }): VNode {
  return (
    <>
      {outcome.error && (
        <div style="margin-top:6px">
          The run ended with{" "}
          <Chip tone="rose">
            <Code>{outcome.error}</Code>
          </Chip>
        </div>
      )}
      <Omission note={cutNote(outcome, count, noun)} />
    </>
  );
}
