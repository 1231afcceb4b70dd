// `locals()` and `f_locals`: a frame's variables, copied to and from a dict (Objects/frameobject.c).

import { CodeFlag, LocalKind } from "../compiler/code-unit.ts";
import { PyDict } from "../core/dict.ts";
import { ignoring, runtimeError } from "../core/errors.ts";
import { Exc } from "../core/exception.ts";
import type { FrameSlots, PyFrame } from "../core/frame.ts";
import { PyCell } from "../core/function.ts";
import type { Value } from "../core/object.ts";
import { str } from "../core/str.ts";
import { setItem, tryGetItem } from "../protocols/sequence.ts";
import { mergeMapping } from "../types/dict/merge.ts";

function slotsOf(frame: PyFrame): FrameSlots {
  if (frame.slots !== undefined) return frame.slots;
  const advice = "name locals in it, or set PYGLASS_JIT=off";
  throw runtimeError(
    `${frame.routine.code.qualname} has been translated to JavaScript, so its variables cannot be read: ${advice}`,
  );
}

/** The cell that holds a variable, if one does. */
function cellOf(frame: PyFrame, index: number): PyCell | undefined {
  const slot = frame.slots?.[index];
  const isShared = frame.routine.code.localspluskinds[index] & (LocalKind.CELL | LocalKind.FREE);
  return isShared && slot instanceof PyCell ? slot : undefined;
}

/** The value of the variable numbered `index`, looking through its cell. */
export function variableValue(frame: PyFrame, index: number): Value | undefined {
  const cell = cellOf(frame, index);
  return cell === undefined ? slotsOf(frame)[index] : cell.value;
}

/** A class body's free variables are not its own, and an inlined comprehension's are only passing. */
function isListed(frame: PyFrame, index: number): boolean {
  const { localspluskinds, flags } = frame.routine.code;
  const unlisted = flags & CodeFlag.OPTIMIZED ? LocalKind.HIDDEN : LocalKind.HIDDEN | LocalKind.FREE;
  return !(localspluskinds[index] & unlisted);
}

/** The frame's namespace, brought up to date. */
function frameNamespace(frame: PyFrame): Value {
  frame.locals ??= new PyDict();
  const { locals } = frame;
  frame.routine.code.localsplusnames.forEach((name, index) => {
    if (isListed(frame, index))
      ignoring(Exc.KeyError, () => setItem(locals, str(name), variableValue(frame, index)));
  });
  return locals;
}

/** `locals()` and `f_locals`. Within a comprehension in a module or a class body, it is a copy with that one's variables too. */
export function frameLocals(frame: PyFrame): Value {
  const namespace = frameNamespace(frame);
  const { localsplusnames, localspluskinds } = frame.routine.code;
  let copy: PyDict | undefined;
  localsplusnames.forEach((name, index) => {
    const value = localspluskinds[index] & LocalKind.HIDDEN ? variableValue(frame, index) : undefined;
    if (value === undefined) return;
    if (copy === undefined) {
      copy = new PyDict();
      mergeMapping(copy, namespace);
    }
    copy.set(str(name), value);
  });
  return copy ?? namespace;
}

/** `PyFrame_LocalsToFast`: takes back what a debugger has changed in `f_locals`. */
export function writeLocalsBack(frame: PyFrame): void {
  const { locals, slots } = frame;
  if (locals === undefined || slots === undefined) return;
  frame.routine.code.localsplusnames.forEach((name, index) => {
    const value = isListed(frame, index) ? tryGetItem(locals, str(name)) : undefined;
    const cell = cellOf(frame, index);
    if (value === undefined) return;
    if (cell === undefined) slots[index] = value;
    else cell.value = value;
  });
}
