// Records definitions and uses in the current block, and refuses those that contradict each other.

import type { Location, NodeOf } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { BlockType, Def, SymbolBlock } from "./block.ts";

const MODULE_START: Location = { lineno: 0, col_offset: 0, end_lineno: 0, end_col_offset: 0 };

const WALRUS_FORBIDDEN: Partial<Record<BlockType, string>> = {
  [BlockType.Class]: "in a class body",
  [BlockType.TypeParameters]: "within the definition of a generic",
  [BlockType.TypeAlias]: "in a type alias",
  [BlockType.TypeVarBound]: "in a TypeVar bound",
};

/** Is told of each place where a block mentions a name. */
export type MentionListener = (block: SymbolBlock, mangled: string, at: Location) => void;

export class SymbolRecorder {
  onMention: MentionListener | undefined = undefined;
  readonly top = new SymbolBlock("top", BlockType.Module, MODULE_START, undefined);
  readonly blocks = new Map<object, SymbolBlock>();
  protected block = this.top;
  /** The innermost class, whose name mangles private names. */
  protected className: string | undefined = undefined;
  /** The comprehension whose `for` target is being visited. */
  protected targetOwner: SymbolBlock | undefined = undefined;

  /** Runs `visit` with a new block on top of the stack. */
  protected within(name: string, type: BlockType, key: object, at: Location, visit: () => void): SymbolBlock {
    const outer = this.block;
    const block = new SymbolBlock(name, type, at, outer);
    this.blocks.set(key, block);
    if (type !== BlockType.Annotation) outer.children.push(block);
    this.block = block;
    visit();
    this.block = outer;
    return block;
  }

  protected lookUp(name: string, block = this.block): number {
    return block.symbols.get(block.mangle(this.className, name)) ?? 0;
  }

  protected define(name: string, def: number, at: Location, block = this.block): void {
    if (def & Def.TYPE_PARAM) block.mangledOnly?.add(name);
    const mangled = this.block.mangle(this.className, name);
    const known = block.symbols.get(mangled) ?? 0;
    if (def & known & Def.PARAM)
      throw syntaxErrorAt(`duplicate argument '${name}' in function definition`, at);
    if (def & known & Def.TYPE_PARAM) throw syntaxErrorAt(`duplicate type parameter '${name}'`, at);
    this.onMention?.(block, mangled, at);
    let symbol = known | def;
    if (block === this.targetOwner) {
      if (symbol & (Def.GLOBAL | Def.NONLOCAL)) {
        throw syntaxErrorAt(
          `comprehension inner loop cannot rebind assignment expression target '${name}'`,
          at,
        );
      }
      symbol |= Def.COMP_ITER;
    }
    if (symbol !== known) block.symbols.set(mangled, symbol);
    if (def & Def.PARAM) block.parameters.push(mangled);
    else if (def & Def.GLOBAL) this.top.symbols.set(mangled, (this.top.symbols.get(mangled) ?? 0) | def);
  }

  private redirect(name: string, def: Def, at: Location): void {
    this.define(name, def, at);
    const mangled = this.block.mangle(this.className, name);
    this.block.declarations ??= new Map();
    if (!this.block.declarations.has(mangled)) this.block.declarations.set(mangled, at);
  }

  protected declare(statement: NodeOf<"Global" | "Nonlocal">): void {
    const keyword = statement.kind.toLowerCase();
    for (const name of statement.names) {
      const known = this.lookUp(name);
      const refuse = (message: string) => syntaxErrorAt(message, statement);
      if (known & Def.PARAM) throw refuse(`name '${name}' is parameter and ${keyword}`);
      if (known & Def.USE) throw refuse(`name '${name}' is used prior to ${keyword} declaration`);
      if (known & Def.ANNOT) throw refuse(`annotated name '${name}' can't be ${keyword}`);
      if (known & Def.LOCAL) throw refuse(`name '${name}' is assigned to before ${keyword} declaration`);
      this.redirect(name, statement.kind === "Global" ? Def.GLOBAL : Def.NONLOCAL, statement);
    }
  }

  /** `:=` in a comprehension binds its target in the first block outside all comprehensions. */
  protected bindOutsideComprehension(target: NodeOf<"Name">): void {
    const name = target.id;
    for (let owner: SymbolBlock | undefined = this.block; owner; owner = owner.parent) {
      const known = this.lookUp(name, owner);
      const forbidden = WALRUS_FORBIDDEN[owner.type];
      if (forbidden) {
        throw syntaxErrorAt(
          `assignment expression within a comprehension cannot be used ${forbidden}`,
          target,
        );
      }
      if (owner.comprehension) {
        if (known & Def.COMP_ITER && known & Def.LOCAL) {
          throw syntaxErrorAt(
            `assignment expression cannot rebind comprehension iteration variable '${name}'`,
            target,
          );
        }
      } else if (owner.type !== BlockType.Annotation) {
        const inModule = owner.type === BlockType.Module;
        this.redirect(name, inModule || known & Def.GLOBAL ? Def.GLOBAL : Def.NONLOCAL, target);
        this.define(name, inModule ? Def.GLOBAL : Def.LOCAL, target, owner);
        return;
      }
    }
  }

  /** Lets the current annotation scope look names up in the class around it. */
  protected seeClassScope(at: Location): void {
    this.block.seesClassScope = true;
    this.define("__classdict__", Def.USE, at);
  }
}
