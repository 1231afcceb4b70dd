// A compiled regular expression. It knows nothing of Python objects.

import { generatedFunction } from "../../core/generated.ts";
import { decode } from "./decode.ts";
import { HostRegex, Mode } from "./ecmascript.ts";
import { generate } from "./generate.ts";
import { descendants, minimumWidth, type Node } from "./tree.ts";

/** One element for each character: text without surrogates, bytes, or code points. */
export type Subject = string | Uint8Array | Uint32Array;

/** The start and end of the match and of each group (-1 if unset), then the last group closed (or -1). */
export type Spans = number[];

/** With `search` a match may start later, with `full` it must reach `end`, with `mustAdvance` leave `start`. */
export type Matcher = (
  subject: Subject,
  start: number,
  end: number,
  search: boolean,
  full: boolean,
  mustAdvance: boolean,
) => Spans | undefined;

export interface Host {
  /** Called now and then during a long match. It may throw, and it may match other patterns. */
  poll(): void;
  /** Throws if there is no room for so many bytes. */
  reserve(bytes: number): void;
}

const SHARED_WORDS = 1 << 14;

/** The choices that a match has left open. Matches share one small array; a larger is dropped after use. */
export class BacktrackStack {
  words = new Int32Array(SHARED_WORDS);

  constructor(private readonly host: Host) {}

  grow(words: Int32Array, extra: number): Int32Array {
    const length = 2 * words.length + extra;
    this.host.reserve(4 * length);
    const larger = new Int32Array(length);
    larger.set(words);
    return larger;
  }

  /** The running match keeps the shared array, so that one begun by a signal handler cannot overwrite it. */
  pause(): void {
    this.words = new Int32Array(SHARED_WORDS);
    this.host.poll();
  }
}

export class Regex {
  private readonly tree: Node[];
  /** Whether no match can be empty. */
  readonly alwaysAdvances: boolean;
  /** Set once the position of a group has been asked for, which V8's engine is slow to tell. */
  needsSpans = false;
  private readonly isOneRun: boolean;
  /** By `Mode`. */
  private readonly hosts: (HostRegex | undefined)[] = [undefined, undefined, undefined];
  private closings: number[] | undefined = undefined;
  private forStrings: Matcher | undefined = undefined;
  private forArrays: Matcher | undefined = undefined;

  /** Throws InvalidCode. */
  constructor(
    readonly code: Uint32Array,
    readonly groups: number,
    private readonly stack: BacktrackStack,
  ) {
    this.tree = decode(code, groups);
    this.isOneRun = this.tree.length === 1 && this.tree[0].kind === "run";
    this.alwaysAdvances = minimumWidth(this.tree) > 0;
  }

  /** V8's version, for ASCII text of this length, if there is one. */
  hostFor(mode: Mode, length: number): RegExp | undefined {
    // Matching one run of characters takes less time than entering V8's engine.
    if (mode !== Mode.SEARCH && this.isOneRun) return undefined;
    this.hosts[mode] ??= new HostRegex(this.tree, this.groups, mode);
    return this.hosts[mode].forLength(length);
  }

  /** The groups, in the order of their closing brackets. */
  get closingOrder(): number[] {
    this.closings ??= descendants(this.tree).flatMap((node) =>
      node.kind === "mark" && node.index & 1 ? (node.index + 1) / 2 : [],
    );
    return this.closings;
  }

  /** Made on first use: most patterns that a module compiles are never run. */
  matcherFor(subject: Subject): Matcher {
    if (typeof subject === "string") {
      this.forStrings ??= this.translate(true);
      return this.forStrings;
    }
    this.forArrays ??= this.translate(false);
    return this.forArrays;
  }

  private translate(forString: boolean): Matcher {
    const { source, constants } = generate(this.tree, this.groups, forString);
    return generatedFunction(["constants", "stack"], source)(constants, this.stack) as Matcher;
  }
}
