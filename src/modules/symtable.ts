// The `_symtable` module, on which the library's `symtable` stands (CPython's Modules/symtablemodule.c).

import { findFutureFeatures } from "../compiler/future.ts";
import { BlockType, Def, SCOPE_SHIFT, Scope, type SymbolBlock } from "../compiler/symtable/block.ts";
import { buildSymbolTable } from "../compiler/symtable/build.ts";
import { dictFrom, type PyDict } from "../core/dict.ts";
import { valueError } from "../core/errors.ts";
import { idOf } from "../core/identity.ts";
import { PyList } from "../core/list.ts";
import { PyObject, type Value } from "../core/object.ts";
import { str } from "../core/str.ts";
import { staticType } from "../core/type.ts";
import { defineModule } from "../types/define/module.ts";
import { defineType } from "../types/define/type.ts";
import { filenameOf } from "./compile/builtins.ts";
import { parseSource } from "./compile/pipeline.ts";
import { raisingSourceErrors } from "./compile/source-errors.ts";
import { sourceFromValue } from "./compile/source-text.ts";

class PySymtableEntry extends PyObject {
  readonly symbols: PyDict;
  readonly children: PyList;

  constructor(readonly block: SymbolBlock) {
    super();
    this.symbols = dictFrom([...block.symbols].map(([name, symbol]) => [str(name), symbol]));
    this.children = new PyList(block.children.map((child) => new PySymtableEntry(child)));
  }
}

function ste_repr(self: PySymtableEntry): Value {
  return str(`<symtable entry ${self.block.name}(${idOf(self)}), line ${self.block.location.lineno}>`);
}

defineType(staticType("symtable entry", PySymtableEntry, { basicsize: 136 }), (t) => {
  t.slots({ tp_repr: ste_repr });
  t.member("id", idOf);
  t.member("name", ({ block }) => str(block.name));
  t.member("type", ({ block }) => block.type);
  t.member("lineno", ({ block }) => block.location.lineno);
  t.member("nested", ({ block }) => Number(block.nested));
  t.member("varnames", ({ block }) => new PyList(block.parameters.map(str)));
  t.member("symbols", (self) => self.symbols);
  t.member("children", (self) => self.children);
});

defineModule("_symtable", "The compiler's symbol tables.", (m) => {
  m.function(
    "symtable(source, filename, startstr: str, /)",
    "The entry for the source's top block.",
    (value, path, mode) => {
      const filename = filenameOf(path);
      const source = sourceFromValue(value, "symtable", "string or bytes");
      if (mode !== "exec" && mode !== "eval" && mode !== "single") {
        throw valueError("symtable() arg 3 must be 'exec' or 'eval' or 'single'");
      }
      const tree = parseSource(source, filename, mode);
      const { top } = raisingSourceErrors(filename, () =>
        buildSymbolTable(tree, findFutureFeatures(tree, 0).flags),
      );
      return new PySymtableEntry(top);
    },
  );
  m.attributes({
    USE: Def.USE,
    DEF_GLOBAL: Def.GLOBAL,
    DEF_NONLOCAL: Def.NONLOCAL,
    DEF_LOCAL: Def.LOCAL,
    DEF_PARAM: Def.PARAM,
    DEF_FREE: Def.FREE,
    DEF_FREE_CLASS: Def.FREE_CLASS,
    DEF_IMPORT: Def.IMPORT,
    DEF_BOUND: Def.BOUND,
    DEF_ANNOT: Def.ANNOT,
    TYPE_FUNCTION: BlockType.Function,
    TYPE_CLASS: BlockType.Class,
    TYPE_MODULE: BlockType.Module,
    TYPE_ANNOTATION: BlockType.Annotation,
    TYPE_TYPE_VAR_BOUND: BlockType.TypeVarBound,
    TYPE_TYPE_ALIAS: BlockType.TypeAlias,
    TYPE_TYPE_PARAM: BlockType.TypeParameters,
    LOCAL: Scope.Local,
    GLOBAL_EXPLICIT: Scope.GlobalExplicit,
    GLOBAL_IMPLICIT: Scope.GlobalImplicit,
    FREE: Scope.Free,
    CELL: Scope.Cell,
    SCOPE_OFF: SCOPE_SHIFT,
    SCOPE_MASK: 15,
  });
});
