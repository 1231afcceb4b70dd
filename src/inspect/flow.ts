// Records each code object's flow graph as the compiler's passes change it.

import type { CompileObserver } from "../compiler/compile.ts";
import { frameSlots } from "../compiler/flowgraph/frame.ts";
import { type Block, blocksOf, type FlowGraph } from "../compiler/flowgraph/graph.ts";
import { hasArgument, opName } from "../compiler/opcodes.ts";
import { valueOfConstant } from "../types/code/constants.ts";
import { type ArgumentTables, describeArgument } from "./arguments.ts";
import { briefRepr, clip } from "./brief-repr.ts";
import { type Change, difference } from "./difference.ts";
import type { Source } from "./source.ts";

export interface EdgeFacts {
  readonly kind: "next" | "jump" | "exception";
  readonly target: string;
}

export interface BasicBlockFacts {
  /** A block keeps its name through all the passes. */
  readonly name: string;
  readonly instructions: readonly { readonly text: string; readonly line: number | undefined }[];
  readonly edges: readonly EdgeFacts[];
}

export interface PassFacts {
  readonly name: string;
  readonly purpose: string;
  readonly changes: readonly Change[];
}

export interface GraphFacts {
  readonly qualname: string;
  readonly before: readonly BasicBlockFacts[];
  readonly after: readonly BasicBlockFacts[];
  readonly passes: readonly PassFacts[];
}

export interface FlowFacts {
  readonly graphs: readonly GraphFacts[];
  /** The code objects that did not fit within the limit. */
  readonly omitted: readonly string[];
}

const CONSTANT_WIDTH = 24;
/** What the smallest graph counts as against the limit, since it still takes two pictures. */
const LEAST_SIZE = 20;

function argumentTables(graph: FlowGraph): ArgumentTables {
  const cells = graph.isLaidOut ? frameSlots(graph).names : graph.cellvars.concat(graph.freevars);
  return {
    names: graph.names,
    local: (index) => graph.varnames[index],
    cell: (index) => cells[index],
    constant(index) {
      const constant = graph.constants.items[index];
      return constant.type === "code"
        ? `<code ${constant.name}>`
        : briefRepr(valueOfConstant(constant), CONSTANT_WIDTH);
    },
  };
}

class GraphRecording {
  private readonly names = new Map<Block, string>();
  private readonly passes: PassFacts[] = [];
  private readonly before: BasicBlockFacts[];
  private latest: BasicBlockFacts[];

  constructor(readonly graph: FlowGraph) {
    this.before = this.latest = this.snapshot();
  }

  passed(name: string, purpose: string): void {
    const previous = this.latest;
    this.latest = this.snapshot();
    this.passes.push({ name, purpose, changes: difference(listing(previous), listing(this.latest)) });
  }

  facts(): GraphFacts {
    return { qualname: this.graph.qualname, before: this.before, after: this.latest, passes: this.passes };
  }

  private nameOf(block: Block): string {
    const name = this.names.get(block) ?? `B${this.names.size}`;
    this.names.set(block, name);
    return name;
  }

  private edgesOf(block: Block): EdgeFacts[] {
    // Until the first pass has run, a handler shows only as the target of a SETUP_ instruction.
    const isLabelled = this.latest !== undefined;
    const handlers = block.instructions.map((each) =>
      isLabelled ? each.handler : each.installsHandler ? each.target : undefined,
    );
    const edges = (kind: EdgeFacts["kind"], targets: Iterable<Block | undefined>) =>
      [...targets].flatMap((target) => (target ? { kind, target: this.nameOf(target) } : []));
    return [
      ...edges("next", [block.fallthrough]),
      ...edges("jump", [block.jumpTarget]),
      ...edges("exception", new Set(handlers)),
    ];
  }

  private snapshot(): BasicBlockFacts[] {
    const blocks = blocksOf(this.graph);
    const tables = argumentTables(this.graph);
    const names = blocks.map((block) => this.nameOf(block));
    return blocks.map((block, index) => ({
      name: names[index],
      edges: this.edgesOf(block),
      instructions: block.instructions.map(({ op, arg, target, position }) => {
        const argument = target
          ? this.nameOf(target)
          : hasArgument(op)
            ? describeArgument(op, arg, tables) || arg
            : "";
        return {
          text: clip(`${opName(op)} ${argument}`.trimEnd()),
          line: position.lineno < 0 ? undefined : position.lineno,
        };
      }),
    }));
  }
}

/** The blocks as lines of text, with each instruction's source line first. */
export function listing(blocks: readonly BasicBlockFacts[]): string[] {
  return blocks.flatMap(({ name, instructions, edges }) => {
    const handlers = edges.filter(({ kind }) => kind === "exception").map(({ target }) => target);
    const heading = handlers.length > 0 ? `${name}: (exceptions go to ${handlers.join(", ")})` : `${name}:`;
    return [heading, ...instructions.map(({ text, line }) => `${String(line ?? "").padStart(4)}  ${text}`)];
  });
}

/** Records the code objects that `wanted` accepts, while their instructions number at most `limit`. */
export function flowFacts(source: Source, limit: number, wanted: (graph: FlowGraph) => boolean): FlowFacts {
  const recordings: GraphRecording[] = [];
  const omitted: string[] = [];
  let room = limit;
  const observer: CompileObserver = {
    generated(graph) {
      if (!wanted(graph)) return;
      const size = blocksOf(graph).reduce((total, block) => total + block.instructions.length, 0);
      if (size > room) {
        omitted.push(graph.qualname);
        return;
      }
      room -= Math.max(size, LEAST_SIZE);
      recordings.push(new GraphRecording(graph));
    },
    passed(graph, { name, purpose }) {
      const recording = recordings.at(-1);
      if (recording?.graph === graph) recording.passed(name, purpose);
    },
  };
  source.compile(observer);
  // Inner code is finished first, but is best read after the code around it.
  const inReadingOrder = recordings.reverse().sort((a, b) => a.graph.firstlineno - b.graph.firstlineno);
  return { graphs: inReadingOrder.map((recording) => recording.facts()), omitted };
}
