// From a routine's bytecode and profile to a JavaScript function.

import { LocalKind } from "../../compiler/code-unit.ts";
import type { ExceptionEntry } from "../../compiler/exception-table.ts";
import { exitsScope, JumpKind, jumpKind, Op } from "../../compiler/opcodes.ts";
import type { Routine } from "../../core/function.ts";
import { Builder, type Unit } from "./builder.ts";
import { FAST_PATHS } from "./fast/all.ts";
import { loopHead, wrap } from "./frame-code.ts";
import { renderTemplate } from "./generic.ts";
import { Kind } from "./kinds.ts";
import { type Facts, meet } from "./operand.ts";
import { type Plan, planTranslation, suspends } from "./plan.ts";
import type { Profile } from "./profile.ts";
import { type Block, layOut } from "./structure.ts";

/** V8 would not optimise a larger function, and parsing it would cost more than it could save. */
const MAX_INSTRUCTIONS = 6000;

export interface Request extends Pick<Unit, "hasFrame" | "keepsLocalsInFrame" | "namesAreGlobal"> {
  readonly routine: Routine;
  readonly profile: Profile | undefined;
  /** Where it can be entered, with the stack's depth there. */
  readonly entries: Map<number, number>;
}

export interface Translation {
  /** A function expression, in which `rt.x` is a helper and `k0` a constant. */
  readonly source: string;
  readonly constants: ReadonlyMap<unknown, string>;
}

export function translate(request: Request): Translation | undefined {
  const { routine, profile, entries, hasFrame } = request;
  const plan = planTranslation(routine.code, profile, entries, hasFrame);
  if (plan.size > MAX_INSTRUCTIONS) return undefined;
  const incoming = new Map<number, Facts>();
  const unit: Unit = {
    ...request,
    floatLocals: request.keepsLocalsInFrame ? new Set() : findFloatLocals(routine, plan),
    constants: new Map([[routine, "k0"]]),
    variables: new Set(),
    isObservable: false,
    onJump(target, facts) {
      const known = incoming.get(target);
      incoming.set(target, known === undefined ? facts : meet(known, facts));
    },
  };

  const built = new Map<number, Builder>();
  for (const [start, depth] of plan.blocks) {
    const facts = plan.open.has(start) ? new Map() : incoming.get(start);
    if (facts === undefined) continue;
    const b = new Builder(unit, [], facts);
    for (let i = 0; i < depth; i++) b.push({ js: b.variable(`s${i}`) });
    const loop = plan.loops.get(start);
    if (loop !== undefined) b.emit(loopHead(start, depth, loop));
    translateBlock(b, plan, start);
    built.set(start, b);
  }

  const { blocks, handlers } = reachable(built, [...entries.keys()]);
  const body = layOut(blocks, [...entries.keys(), ...handlers.map((handler) => handler.target)]);
  return { source: wrap(unit, { ...body, entries, handlers }), constants: unit.constants };
}

function translateBlock(b: Builder, plan: Plan, start: number): void {
  // What follows a yield starts a block of its own, and is repeated here if the yield may not suspend.
  let own = start;
  for (let at = plan.instructions.get(start); at !== undefined; at = plan.instructions.get(at.end)) {
    if (at.start !== own && plan.blocks.has(at.start)) {
      b.emit(b.jump(at.start));
      return;
    }
    b.begin(at);
    if (at.isCold) {
      b.emit(b.exit());
      return;
    }
    const isFast = FAST_PATHS[at.op]?.(b, at.arg);
    if (!isFast) {
      b.restart();
      renderTemplate(b);
    }
    b.end();
    if (suspends(at.op) && isFast) own = at.end;
    else if (suspends(at.op) || exitsScope(at.op) || jumpKind(at.op) === JumpKind.Always) return;
  }
}

/** The locals that arithmetic has been seen to put floats into. */
function findFloatLocals({ code }: Routine, plan: Plan): Set<string> {
  const locals = new Set<string>();
  let previous: Op | undefined;
  for (const { op, arg, site } of plan.instructions.values()) {
    const isComputed = previous === Op.BINARY_OP || previous === Op.UNARY_NEGATIVE || previous === Op.CALL;
    const isPlain = code.localspluskinds[arg] === LocalKind.LOCAL;
    if (op === Op.STORE_FAST && isComputed && isPlain && site?.left === Kind.FLOAT) locals.add(`l${arg}`);
    previous = op;
  }
  return locals;
}

/** The plan allows for every handler; only those that some code can raise into are kept. */
function reachable(
  built: Map<number, Builder>,
  entries: number[],
): { blocks: Block[]; handlers: ExceptionEntry[] } {
  const starts = new Set(entries);
  const handlers = new Set<ExceptionEntry>();
  for (const start of starts) {
    const { targets, raising } = built.get(start) as Builder;
    for (const target of targets) starts.add(target);
    for (const { handler } of raising) {
      if (handler === undefined) continue;
      handlers.add(handler);
      starts.add(handler.target);
    }
  }
  const blocks = [...built]
    .filter(([start]) => starts.has(start))
    .map(([start, { code, targets }]) => ({ start, code, targets }));
  return { blocks, handlers: [...handlers] };
}
