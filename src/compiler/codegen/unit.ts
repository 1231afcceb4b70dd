// The state of one code object while its instructions are generated.

import type { Expr, Location, Stmt } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { compareText } from "../../unicode/text.ts";
import { CodeFlag, type CodeUnit } from "../code-unit.ts";
import { NONE, Pool, type SharedConstants } from "../constants.ts";
import { removeEmptyBlocks } from "../flowgraph/cleanup.ts";
import type { Block, FlowGraph } from "../flowgraph/graph.ts";
import type { FutureFeatures } from "../future.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import type { CompileOptions } from "../options.ts";
import { Def, mangle, Scope, type SymbolBlock, type SymbolTable, scopeOf } from "../symtable/block.ts";
import { Emitter } from "./emitter.ts";

/** What all the units of one tree share. */
export interface Compilation {
  readonly options: CompileOptions;
  readonly future: FutureFeatures;
  readonly table: SymbolTable;
  readonly shared: SharedConstants;
  /** Whether expression statements at the top level print their value. */
  readonly interactive: boolean;
  /** Optimises and assembles a generated graph. */
  finish(graph: FlowGraph): CodeUnit;
  // Every construct reaches its parts through these two, so their files need not import each other.
  expression(unit: Unit, node: Expr): void;
  statement(unit: Unit, node: Stmt): void;
}

export type UnitKind =
  "module" | "class" | "function" | "async function" | "lambda" | "genexpr" | "type parameters";

/** A construct around the current instruction that `break`, `continue` and `return` must clean up after. */
export type Enclosure =
  | { readonly kind: "while" | "for"; readonly next: Block; readonly exit: Block }
  | { readonly kind: "try-finally"; readonly finalbody: readonly Stmt[] }
  | { readonly kind: "with" | "async with"; readonly at: Position }
  | { readonly kind: "except body"; readonly name: string | undefined }
  | {
      readonly kind:
        | "try-except"
        | "except"
        | "except*"
        | "finally"
        | "return value"
        | "async comprehension"
        | "generator body";
    };

const MAX_ENCLOSURES = 21;
const MODULE_START: Position = { lineno: 0, end_lineno: 1, col_offset: 0, end_col_offset: 0 };

/** The position of what belongs to a line as a whole. */
export function lineStart(lineno: number): Position {
  return { lineno, end_lineno: lineno, col_offset: 0, end_col_offset: 0 };
}

function sortedNames(block: SymbolBlock, scope: Scope, def: Def): string[] {
  const names: string[] = [];
  block.symbols.forEach((symbol, name) => {
    if (scopeOf(symbol) === scope || symbol & def) names.push(name);
  });
  return names.sort(compareText);
}

export class Unit extends Emitter {
  readonly qualname: string;
  readonly names = new Pool<string>();
  readonly varnames: Pool<string>;
  readonly cellvars: Pool<string>;
  readonly freevars: Pool<string>;
  readonly enclosures: Enclosure[] = [];
  /** The innermost class, whose name mangles private names. */
  className: string | undefined;
  argcount = 0;
  posonlyargcount = 0;
  kwonlyargcount = 0;
  flags = 0;
  isCoroutine: boolean;
  /** How many inlined comprehensions enclose the current instruction. */
  inlineDepth = 0;
  /** The symbols of those comprehensions that hide the block's own. */
  inlineSymbols: ReadonlyMap<string, number> | undefined = undefined;
  /** In a module or class: the comprehension variables that are fast locals now, and all that ever were. */
  inlineLocals: ReadonlySet<string> | undefined = undefined;
  readonly hiddenLocals = new Set<string>();

  constructor(
    readonly compilation: Compilation,
    readonly parent: Unit | undefined,
    readonly kind: UnitKind,
    readonly name: string,
    readonly block: SymbolBlock,
    readonly firstlineno: number,
  ) {
    super(compilation.shared);
    this.className = parent?.className;
    this.isCoroutine = block.isCoroutine;
    this.qualname = this.qualifiedName();
    this.varnames = new Pool(block.parameters);
    this.cellvars = new Pool(sortedNames(block, Scope.Cell, Def.COMP_CELL));
    this.freevars = new Pool(sortedNames(block, Scope.Free, Def.FREE_CLASS));
    if (block.needsClassCell) this.cellvars.add("__class__");
    if (block.needsClassDictCell) this.cellvars.add("__classdict__");
    this.emit(parent ? lineStart(firstlineno) : MODULE_START, Op.RESUME, 0);
  }

  /** Starts the code object of the block that `key` opens. */
  nested(kind: UnitKind, name: string, key: object, firstlineno: number): Unit {
    return new Unit(this.compilation, this, kind, name, this.blockOf(key), firstlineno);
  }

  blockOf(key: object): SymbolBlock {
    const block = this.compilation.table.blocks.get(key);
    if (!block) throw new Error("the symbol table has no block for this node");
    return block;
  }

  expression(node: Expr): void {
    this.compilation.expression(this, node);
  }

  expressions(nodes: readonly Expr[]): void {
    for (const node of nodes) this.compilation.expression(this, node);
  }

  statements(nodes: readonly Stmt[]): void {
    for (const node of nodes) this.compilation.statement(this, node);
  }

  mangle(name: string): string {
    return this.block.mangle(this.className, name);
  }

  /** The index in `co_names`. */
  nameIndex(name: string): number {
    return this.names.add(this.mangle(name));
  }

  private symbolOf(mangled: string): number {
    return this.inlineSymbols?.get(mangled) ?? this.block.symbols.get(mangled) ?? 0;
  }

  scopeOf(mangled: string): Scope {
    return scopeOf(this.symbolOf(mangled));
  }

  /** What the module does with the name, or 0. */
  moduleSymbol(name: string): number {
    return this.parent ? this.parent.moduleSymbol(name) : this.symbolOf(name);
  }

  /** The number of a cell or free variable, until the frame is laid out. */
  closureIndex(mangled: string, scope: Scope): number {
    if (scope === Scope.Cell) return this.cellvars.add(mangled);
    return this.cellvars.items.length + this.freevars.add(mangled);
  }

  get awaitsAtTopLevel(): boolean {
    return this.kind === "module" && this.compilation.options.allowTopLevelAwait;
  }

  get keepsAnnotationsAsText(): boolean {
    return (this.compilation.future.flags & CodeFlag.FUTURE_ANNOTATIONS) !== 0;
  }

  /** Runs `generate` inside one more enclosure. */
  within(at: Location, enclosure: Enclosure, generate: () => void): void {
    if (this.enclosures.length >= MAX_ENCLOSURES)
      throw syntaxErrorAt("too many statically nested blocks", at);
    this.enclosures.push(enclosure);
    generate();
    this.enclosures.pop();
  }

  warn(at: Location, message: string): void {
    if (!this.compilation.options.warn("SyntaxWarning", message, at.lineno)) throw syntaxErrorAt(message, at);
  }

  /** Ends the code with `return None`. */
  finish(): CodeUnit {
    this.load(NO_POSITION, NONE);
    return this.finishWithValue(NO_POSITION);
  }

  /** Ends the code by returning the value on the stack. */
  finishWithValue(at: Position): CodeUnit {
    this.emit(at, Op.RETURN_VALUE);
    const graph: FlowGraph = {
      entry: this.entry,
      constants: this.constants,
      shared: this.shared,
      names: this.names.items,
      varnames: this.varnames.items,
      cellvars: this.cellvars.items,
      freevars: this.freevars.items,
      hiddenLocals: this.hiddenLocals,
      parameterCount: this.block.parameters.length,
      argcount: this.argcount,
      posonlyargcount: this.posonlyargcount,
      kwonlyargcount: this.kwonlyargcount,
      flags: this.codeFlags(),
      filename: this.compilation.options.filename,
      name: this.name,
      qualname: this.qualname,
      firstlineno: this.firstlineno,
      isLaidOut: false,
      stacksize: 0,
    };
    removeEmptyBlocks(graph);
    return this.compilation.finish(graph);
  }

  private codeFlags(): number {
    const { block } = this;
    let flags = this.flags | this.compilation.future.flags;
    if (block.isFunctionLike) {
      flags |= CodeFlag.OPTIMIZED | CodeFlag.NEWLOCALS | (block.nested ? CodeFlag.NESTED : 0);
    }
    if (block.isGenerator) return flags | (this.isCoroutine ? CodeFlag.ASYNC_GENERATOR : CodeFlag.GENERATOR);
    return this.isCoroutine && (block.isFunctionLike || this.awaitsAtTopLevel)
      ? flags | CodeFlag.COROUTINE
      : flags;
  }

  private qualifiedName(): string {
    const { name, kind } = this;
    const owner = this.parent?.kind === "type parameters" ? this.parent.parent : this.parent;
    if (!owner || owner.kind === "module") return name;
    const isDefinition = kind === "function" || kind === "async function" || kind === "class";
    if (isDefinition && owner.scopeOf(mangle(owner.className, name)) === Scope.GlobalExplicit) return name;
    const inFunction =
      owner.kind === "function" || owner.kind === "async function" || owner.kind === "lambda";
    return `${owner.qualname}${inFunction ? ".<locals>" : ""}.${name}`;
  }
}
