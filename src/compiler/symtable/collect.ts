// The symbol table's first pass: walks the tree and notes what each block does with each name.

import type { Arg, Arguments, Comprehension, Expr, Location, Node, NodeOf } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { forEachChild } from "../../syntax/walk.ts";
import { MAX_TREE_DEPTH, treeTooDeep } from "../options.ts";
import { BlockType, type ComprehensionKind, Def } from "./block.ts";
import { SymbolRecorder } from "./recorder.ts";

type Generic = NodeOf<"FunctionDef" | "AsyncFunctionDef" | "ClassDef" | "TypeAlias">;

const COMPREHENSIONS = {
  ListComp: { name: "listcomp", description: "list comprehension" },
  SetComp: { name: "setcomp", description: "set comprehension" },
  DictComp: { name: "dictcomp", description: "dict comprehension" },
  GeneratorExp: { name: "genexpr", description: "generator expression" },
} as const;

/** The blocks in which `yield`, `await` and `:=` make no sense. */
const TYPE_CONTEXTS: Partial<Record<BlockType, string>> = {
  [BlockType.Annotation]: "an annotation",
  [BlockType.TypeVarBound]: "a TypeVar bound",
  [BlockType.TypeAlias]: "a type alias",
  [BlockType.TypeParameters]: "the definition of a generic",
};

/** In the order of their slots in the frame. */
export function parametersOf(args: Arguments): Arg[] {
  return args.posonlyargs.concat(args.args, args.kwonlyargs, args.vararg ?? [], args.kwarg ?? []);
}

export class SymbolCollector extends SymbolRecorder {
  private depth = 0;
  /** How many comprehension iterables enclose the current node. */
  private iterableDepth = 0;

  constructor(private readonly stringAnnotations: boolean) {
    super();
  }

  readonly visit = (node: Node | undefined): void => {
    if (node === undefined || node.kind === "Constant") return;
    if (++this.depth > MAX_TREE_DEPTH) throw treeTooDeep();
    this.dispatch(node);
    this.depth--;
  };

  private visitAll(nodes: readonly (Node | undefined)[]): void {
    for (const node of nodes) this.visit(node);
  }

  private dispatch(node: Node): void {
    switch (node.kind) {
      case "Name":
        this.define(node.id, node.ctx === "Load" ? Def.USE : Def.LOCAL, node);
        // `super()` finds its class through the `__class__` cell.
        if (node.id === "super" && node.ctx === "Load" && this.block.isFunctionLike) {
          this.define("__class__", Def.USE, node);
        }
        break;
      // The commonest nodes are spared the generic walk.
      case "Attribute":
      case "Expr":
      case "Return":
        this.visit(node.value);
        break;
      case "Call":
        this.visit(node.func);
        this.visitAll(node.args);
        this.visitAll(node.keywords);
        break;
      case "Assign":
        this.visitAll(node.targets);
        this.visit(node.value);
        break;
      case "FunctionDef":
      case "AsyncFunctionDef":
        this.functionDefinition(node);
        break;
      case "Lambda":
        this.refuseNearClassScope("lambda", node);
        this.visitDefaults(node.args);
        this.within("lambda", BlockType.Function, node, node, () => {
          this.defineParameters(node.args);
          this.visit(node.body);
        });
        break;
      case "ClassDef":
        this.classDefinition(node);
        break;
      case "TypeAlias":
        this.typeAlias(node);
        break;
      case "ListComp":
      case "SetComp":
      case "DictComp":
      case "GeneratorExp":
        this.comprehension(node);
        break;
      case "AnnAssign":
        this.annotatedAssignment(node);
        break;
      case "NamedExpr":
        this.namedExpression(node);
        break;
      case "Global":
      case "Nonlocal":
        this.declare(node);
        break;
      case "alias":
        if (node.name !== "*") this.define((node.asname ?? node.name).split(".", 1)[0], Def.IMPORT, node);
        else if (this.block !== this.top) throw syntaxErrorAt("import * only allowed at module level", node);
        break;
      case "Try":
      case "TryStar":
        for (const part of [node.body, node.orelse, node.handlers, node.finalbody]) this.visitAll(part);
        break;
      case "ExceptHandler":
        this.visit(node.type);
        if (node.name !== undefined) this.define(node.name, Def.LOCAL, node);
        this.visitAll(node.body);
        break;
      case "Yield":
      case "YieldFrom":
        this.refuseInTypeContext("yield expression", node);
        this.visit(node.value);
        this.block.isGenerator = true;
        if (this.block.comprehension) {
          throw syntaxErrorAt(`'yield' inside ${COMPREHENSIONS[this.block.comprehension].description}`, node);
        }
        break;
      case "Await":
        this.refuseInTypeContext("await expression", node);
        this.visit(node.value);
        this.block.isCoroutine = true;
        break;
      case "MatchStar":
      case "MatchAs":
      case "MatchMapping": {
        forEachChild(node, this.visit);
        const captured = node.kind === "MatchMapping" ? node.rest : node.name;
        if (captured !== undefined) this.define(captured, Def.LOCAL, node);
        break;
      }
      default:
        forEachChild(node, this.visit);
    }
  }

  private refuseInTypeContext(what: string, at: Location): void {
    const context = TYPE_CONTEXTS[this.block.type];
    if (context) throw syntaxErrorAt(`${what} cannot be used within ${context}`, at);
  }

  private refuseNearClassScope(what: string, at: Location): void {
    if (this.block.seesClassScope) {
      throw syntaxErrorAt(`Cannot use ${what} in annotation scope within class scope`, at);
    }
  }

  private visitDefaults(args: Arguments): void {
    this.visitAll(args.defaults);
    this.visitAll(args.kw_defaults);
  }

  private defineParameters(args: Arguments): void {
    for (const parameter of parametersOf(args)) this.define(parameter.arg, Def.PARAM, parameter);
  }

  private annotation(node: Expr | undefined): void {
    if (node && this.stringAnnotations) {
      this.within("_annotation", BlockType.Annotation, {}, node, () => this.visit(node));
    } else {
      this.visit(node);
    }
  }

  private functionDefinition(node: NodeOf<"FunctionDef" | "AsyncFunctionDef">): void {
    const { args } = node;
    this.define(node.name, Def.LOCAL, node);
    this.visitDefaults(args);
    this.visitAll(node.decorator_list);
    this.withTypeParameters(node, node.name, () => {
      for (const parameter of args.posonlyargs.concat(
        args.args,
        args.vararg ?? [],
        args.kwarg ?? [],
        args.kwonlyargs,
      )) {
        this.annotation(parameter.annotation);
      }
      this.annotation(node.returns);
      this.within(node.name, BlockType.Function, node, node, () => {
        this.block.isCoroutine = node.kind === "AsyncFunctionDef";
        this.defineParameters(args);
        this.visitAll(node.body);
      });
    });
  }

  private classDefinition(node: NodeOf<"ClassDef">): void {
    const outerClass = this.className;
    this.define(node.name, Def.LOCAL, node);
    this.visitAll(node.decorator_list);
    this.withTypeParameters(node, node.name, () => {
      this.visitAll(node.bases);
      this.visitAll(node.keywords);
      this.className = node.name;
      this.within(node.name, BlockType.Class, node, node, () => {
        if (node.type_params.length > 0) {
          this.define("__type_params__", Def.LOCAL, node);
          this.define(".type_params", Def.USE, node);
        }
        this.visitAll(node.body);
      });
    });
    this.className = outerClass;
  }

  private typeAlias(node: NodeOf<"TypeAlias">): void {
    const name = (node.name as NodeOf<"Name">).id;
    const inClass = this.block.type === BlockType.Class;
    this.visit(node.name);
    this.withTypeParameters(node, name, () => {
      this.within(name, BlockType.TypeAlias, node, node, () => {
        if (inClass) this.seeClassScope(node.value);
        this.visit(node.value);
      });
    });
  }

  /** A generic definition is evaluated inside a hidden function that binds its type parameters (PEP 695). */
  private withTypeParameters(node: Generic, name: string, visitDefinition: () => void): void {
    if (node.type_params.length === 0) {
      visitDefinition();
      return;
    }
    const inClass = this.block.type === BlockType.Class;
    this.within(name, BlockType.TypeParameters, node.type_params, node, () => {
      if (inClass) this.seeClassScope(node);
      if (node.kind === "ClassDef") {
        this.define(".type_params", Def.LOCAL | Def.USE, node);
        this.define(".generic_base", Def.LOCAL | Def.USE, node);
        this.className = name;
        this.block.mangledOnly = new Set();
      } else if (node.kind !== "TypeAlias") {
        this.define(".defaults", Def.PARAM, node);
        if (node.args.kw_defaults.some(Boolean)) this.define(".kwdefaults", Def.PARAM, node);
      }
      for (const parameter of node.type_params) {
        this.define(parameter.name, Def.TYPE_PARAM | Def.LOCAL, parameter);
        const bound = parameter.kind === "TypeVar" ? parameter.bound : undefined;
        if (!bound) continue;
        this.within(parameter.name, BlockType.TypeVarBound, parameter, parameter, () => {
          if (inClass) this.seeClassScope(bound);
          this.visit(bound);
        });
      }
      visitDefinition();
    });
  }

  private annotatedAssignment(node: NodeOf<"AnnAssign">): void {
    const { target } = node;
    if (target.kind !== "Name") {
      this.visit(target);
    } else if (node.simple) {
      const known = this.lookUp(target.id);
      if (known & (Def.GLOBAL | Def.NONLOCAL) && this.block !== this.top) {
        const keyword = known & Def.GLOBAL ? "global" : "nonlocal";
        throw syntaxErrorAt(`annotated name '${target.id}' can't be ${keyword}`, node);
      }
      this.define(target.id, Def.ANNOT | Def.LOCAL, target);
    } else if (node.value) {
      this.define(target.id, Def.LOCAL, target);
    }
    this.annotation(node.annotation);
    this.visit(node.value);
  }

  private namedExpression(node: NodeOf<"NamedExpr">): void {
    this.refuseInTypeContext("named expression", node);
    if (this.iterableDepth > 0) {
      throw syntaxErrorAt(
        "assignment expression cannot be used in a comprehension iterable expression",
        node,
      );
    }
    if (this.block.comprehension) this.bindOutsideComprehension(node.target as NodeOf<"Name">);
    this.visit(node.value);
    this.visit(node.target);
  }

  private comprehension(node: NodeOf<ComprehensionKind>): void {
    this.refuseNearClassScope("comprehension", node);
    // The first iterable is evaluated outside, and arrives as the parameter `.0`.
    this.iterable(node.generators[0]);
    const block = this.within(COMPREHENSIONS[node.kind].name, BlockType.Function, node, node, () => {
      this.block.comprehension = node.kind;
      this.define(".0", Def.PARAM, node);
      node.generators.forEach((clause, index) => {
        const outerOwner = this.targetOwner;
        this.targetOwner = this.block;
        this.visit(clause.target);
        this.targetOwner = outerOwner;
        if (index > 0) this.iterable(clause);
        this.visitAll(clause.ifs);
        if (clause.is_async) this.block.isCoroutine = true;
      });
      this.visitAll(node.kind === "DictComp" ? [node.value, node.key] : [node.elt]);
    });
    block.isGenerator = !block.isInlined;
    if (block.isInlined && block.isCoroutine) this.block.isCoroutine = true;
  }

  private iterable(clause: Comprehension): void {
    this.iterableDepth++;
    this.visit(clause.iter);
    this.iterableDepth--;
  }
}
