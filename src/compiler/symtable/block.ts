// The symbol table: a tree of blocks, each knowing how its names are used and where they live.

import type { Location } from "../../syntax/ast.ts";

/** Numbered as the `_symtable` module numbers them. */
export enum BlockType {
  Function,
  Class,
  Module,
  /** An annotation that is kept as a string. It is checked, but never becomes code. */
  Annotation,
  TypeVarBound,
  TypeAlias,
  TypeParameters,
}

/** What a block does with a name. */
export enum Def {
  GLOBAL = 1,
  LOCAL = 2,
  PARAM = 4,
  NONLOCAL = 8,
  USE = 16,
  FREE = 32,
  /** A class has this name, and also passes a variable of the same name on to its methods. */
  FREE_CLASS = 64,
  IMPORT = 128,
  ANNOT = 256,
  COMP_ITER = 512,
  TYPE_PARAM = 1024,
  /** A cell of a comprehension that was inlined into this block. */
  COMP_CELL = 2048,
  BOUND = LOCAL | PARAM | IMPORT,
}

/** Where a name lives. */
export enum Scope {
  Unknown,
  Local,
  GlobalExplicit,
  GlobalImplicit,
  /** A variable of an enclosing function. */
  Free,
  /** A local that an inner function uses. */
  Cell,
}

/** A symbol is a number: its `Def` bits, and its `Scope` from this bit up. */
export const SCOPE_SHIFT = 12;
export const DEF_MASK = (1 << SCOPE_SHIFT) - 1;

export function scopeOf(symbol: number | undefined): Scope {
  return (symbol ?? 0) >> SCOPE_SHIFT;
}

export type ComprehensionKind = "ListComp" | "SetComp" | "DictComp" | "GeneratorExp";

export class SymbolBlock {
  /** By mangled name, in the order of first mention. */
  readonly symbols = new Map<string, number>();
  readonly parameters: string[] = [];
  /** The blocks that become code objects of their own inside this one. */
  children: SymbolBlock[] = [];
  /** The first `global` or `nonlocal` statement for a name, for errors to point at. */
  declarations: Map<string, Location> | undefined = undefined;
  /** Whether some enclosing block is a function. */
  readonly nested: boolean;
  comprehension: ComprehensionKind | undefined = undefined;
  isGenerator = false;
  isCoroutine = false;
  /** An annotation scope directly in a class, which looks names up in the class's namespace first. */
  seesClassScope = false;
  needsClassCell = false;
  needsClassDictCell = false;
  /** Around a generic class only its type parameters are mangled, and this lists them. */
  mangledOnly: Set<string> | undefined;

  constructor(
    readonly name: string,
    readonly type: BlockType,
    readonly location: Location,
    readonly parent: SymbolBlock | undefined,
  ) {
    this.nested = parent !== undefined && (parent.nested || parent.isFunctionLike);
    this.mangledOnly = type === BlockType.Class ? undefined : parent?.mangledOnly;
  }

  get isFunctionLike(): boolean {
    return this.type === BlockType.Function || this.type > BlockType.Annotation;
  }

  /** List, set and dict comprehensions run in the frame of the block around them (PEP 709). */
  get isInlined(): boolean {
    return this.comprehension !== undefined && this.comprehension !== "GeneratorExp";
  }

  /** The name under which this block knows `name`, inside the class `className`. */
  mangle(className: string | undefined, name: string): string {
    return this.mangledOnly && !this.mangledOnly.has(name) ? name : mangle(className, name);
  }
}

export interface SymbolTable {
  readonly top: SymbolBlock;
  /** By the node that opens the block, or for type parameters by their list. In the order of entry. */
  readonly blocks: ReadonlyMap<object, SymbolBlock>;
}

const UNDERSCORE = 0x5f;

/** Inside class `C`, the private name `__x` means `_C__x`. */
export function mangle(className: string | undefined, name: string): string {
  if (className === undefined || name.charCodeAt(0) !== UNDERSCORE || name.charCodeAt(1) !== UNDERSCORE)
    return name;
  if (name.endsWith("__") || name.includes(".")) return name;
  const stem = className.replace(/^_+/, "");
  return stem ? `_${stem}${name}` : name;
}
