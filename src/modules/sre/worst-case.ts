// An upper bound on the steps that a backtracking engine takes over ASCII text of a given length.
//
// Nodes are read from right to left. A choice multiplies the cost of what follows it, unless the
// next character decides it: then all but one of its options fail at once, and the costs only add.

import { accepts, firstUnit, isUnit, type Node, type NodeOf, type Unit } from "./tree.ts";

/** What it takes to try the rest of a pattern from one position, in every way. */
interface Rest {
  readonly steps: number;
  /** A bit for each character that can start it. */
  readonly first: bigint;
  /** The steps, when the next character is not one of those. */
  readonly stepsToRefuse: number;
  /** How often the pattern's end may be reached before a character that can start that end. */
  readonly ways: number;
  /** Whether it cannot fail, so that nothing before it is ever tried again. */
  readonly isSure: boolean;
}

const END: Rest = { steps: 1, first: 0n, stepsToRefuse: 1, ways: 1, isSure: false };

/** The steps of one attempt, leaving out those that consume the end of a successful match. */
export function worstCase(tree: Node[], length: number, mustReachEnd: boolean): number {
  return new Estimate(length).sequence(tree, { ...END, isSure: !mustReachEnd }).steps;
}

const masks = new WeakMap<Unit, bigint>();

function maskOf(unit: Unit): bigint {
  if (unit.kind === "literal" && !unit.negated) return unit.code < 128 ? 1n << BigInt(unit.code) : 0n;
  let mask = masks.get(unit);
  if (mask === undefined) {
    let bits = "0b";
    for (let code = 127; code >= 0; code--) bits += accepts(unit, code) ? "1" : "0";
    mask = BigInt(bits);
    masks.set(unit, mask);
  }
  return mask;
}

class Estimate {
  constructor(private readonly length: number) {}

  sequence(nodes: Node[], end: Rest): Rest {
    return nodes.reduceRight((rest, node) => this.node(node, rest), end);
  }

  private node(node: Node, rest: Rest): Rest {
    if (isUnit(node)) return { ...END, steps: rest.steps + 1, first: maskOf(node), ways: rest.ways };
    if (node.kind === "mark") return rest;
    if (node.kind === "run") return this.run(node, rest);
    if (node.kind === "branch") return this.branch(node.alternatives, rest);
    if (node.kind === "repeat") return this.repeat(node, rest);
    const own = node.kind === "assert" ? this.sequence(node.body, END).steps : 1;
    return { ...rest, steps: rest.steps + own, stepsToRefuse: rest.stepsToRefuse + own, isSure: false };
  }

  private run({ unit, min, max }: NodeOf<"run">, rest: Rest): Rest {
    const mask = maskOf(unit);
    const longest = rest.isSure ? min : Math.min(max, this.length);
    const stops = Math.max(longest - min, 0) + 1;
    const tries = (mask & rest.first) === 0n ? 1 : stops;
    return {
      steps: longest + 1 + stops * rest.stepsToRefuse + tries * rest.steps,
      first: min > 0 ? mask : mask | rest.first,
      stepsToRefuse: min > 0 ? 1 : 1 + rest.stepsToRefuse,
      ways: tries * rest.ways,
      isSure: rest.isSure && min === 0,
    };
  }

  private branch(alternatives: Node[][], rest: Rest): Rest {
    return alternatives
      .map((alternative) => this.sequence(alternative, rest))
      .reduce((a, b) => {
        const isDecided = (a.first & b.first) === 0n;
        return {
          steps: isDecided
            ? Math.max(a.steps + b.stepsToRefuse, a.stepsToRefuse + b.steps)
            : a.steps + b.steps,
          first: a.first | b.first,
          stepsToRefuse: a.stepsToRefuse + b.stepsToRefuse,
          ways: isDecided ? Math.max(a.ways, b.ways) : a.ways + b.ways,
          isSure: a.isSure || b.isSure,
        };
      });
  }

  /** If one turn can lead to the next in two ways, the turns make a tree, and not a chain. */
  private repeat({ body, min, max }: NodeOf<"repeat">, rest: Rest): Rest {
    if (min === 0 && max === 1) return this.branch([body, []], rest);
    const first = maskOf(firstUnit(body) ?? { kind: "any" });
    const turn = this.sequence(body, { ...END, first });
    const count = Math.min(max, this.length) + 1;
    const stops = (turn.ways === 1 ? 1 : turn.ways ** count) * count * turn.steps;
    return {
      steps: stops * (turn.stepsToRefuse + rest.steps),
      first: min > 0 ? first : first | rest.first,
      stepsToRefuse: turn.stepsToRefuse + rest.stepsToRefuse,
      ways: stops * rest.ways,
      isSure: rest.isSure && min === 0,
    };
  }
}
