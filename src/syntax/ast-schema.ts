// The abstract grammar of Python 3.12 as data (Parser/Python.asdl). The node types in ast.ts,
// the `_ast` module and every generic walk are derived from this one description.
//
// A field's type is a name, then `?` if it may be absent, `*` for a list, or `?*` for a list with gaps.

const functionFields = {
  name: "identifier",
  args: "arguments",
  body: "stmt*",
  decorator_list: "expr*",
  returns: "expr?",
  type_comment: "string?",
  type_params: "type_param*",
} as const;
const forFields = {
  target: "expr",
  iter: "expr",
  body: "stmt*",
  orelse: "stmt*",
  type_comment: "string?",
} as const;
const withFields = { items: "withitem*", body: "stmt*", type_comment: "string?" } as const;
const tryFields = { body: "stmt*", handlers: "excepthandler*", orelse: "stmt*", finalbody: "stmt*" } as const;

/** Each category's node kinds and their fields. A category with one kind of the same name is a plain record. */
export const NODE_CATEGORIES = {
  mod: {
    Module: { body: "stmt*", type_ignores: "type_ignore*" },
    Interactive: { body: "stmt*" },
    Expression: { body: "expr" },
    FunctionType: { argtypes: "expr*", returns: "expr" },
  },
  stmt: {
    FunctionDef: functionFields,
    AsyncFunctionDef: functionFields,
    ClassDef: {
      name: "identifier",
      bases: "expr*",
      keywords: "keyword*",
      body: "stmt*",
      decorator_list: "expr*",
      type_params: "type_param*",
    },
    Return: { value: "expr?" },
    Delete: { targets: "expr*" },
    Assign: { targets: "expr*", value: "expr", type_comment: "string?" },
    TypeAlias: { name: "expr", type_params: "type_param*", value: "expr" },
    AugAssign: { target: "expr", op: "operator", value: "expr" },
    AnnAssign: { target: "expr", annotation: "expr", value: "expr?", simple: "int" },
    For: forFields,
    AsyncFor: forFields,
    While: { test: "expr", body: "stmt*", orelse: "stmt*" },
    If: { test: "expr", body: "stmt*", orelse: "stmt*" },
    With: withFields,
    AsyncWith: withFields,
    Match: { subject: "expr", cases: "match_case*" },
    Raise: { exc: "expr?", cause: "expr?" },
    Try: tryFields,
    TryStar: tryFields,
    Assert: { test: "expr", msg: "expr?" },
    Import: { names: "alias*" },
    ImportFrom: { module: "identifier?", names: "alias*", level: "int?" },
    Global: { names: "identifier*" },
    Nonlocal: { names: "identifier*" },
    Expr: { value: "expr" },
    Pass: {},
    Break: {},
    Continue: {},
  },
  expr: {
    BoolOp: { op: "boolop", values: "expr*" },
    NamedExpr: { target: "expr", value: "expr" },
    BinOp: { left: "expr", op: "operator", right: "expr" },
    UnaryOp: { op: "unaryop", operand: "expr" },
    Lambda: { args: "arguments", body: "expr" },
    IfExp: { test: "expr", body: "expr", orelse: "expr" },
    Dict: { keys: "expr?*", values: "expr*" },
    Set: { elts: "expr*" },
    ListComp: { elt: "expr", generators: "comprehension*" },
    SetComp: { elt: "expr", generators: "comprehension*" },
    DictComp: { key: "expr", value: "expr", generators: "comprehension*" },
    GeneratorExp: { elt: "expr", generators: "comprehension*" },
    Await: { value: "expr" },
    Yield: { value: "expr?" },
    YieldFrom: { value: "expr" },
    Compare: { left: "expr", ops: "cmpop*", comparators: "expr*" },
    Call: { func: "expr", args: "expr*", keywords: "keyword*" },
    FormattedValue: { value: "expr", conversion: "int", format_spec: "expr?" },
    JoinedStr: { values: "expr*" },
    Constant: { value: "constant", prefix: "string?" },
    Attribute: { value: "expr", attr: "identifier", ctx: "expr_context" },
    Subscript: { value: "expr", slice: "expr", ctx: "expr_context" },
    Starred: { value: "expr", ctx: "expr_context" },
    Name: { id: "identifier", ctx: "expr_context" },
    List: { elts: "expr*", ctx: "expr_context" },
    Tuple: { elts: "expr*", ctx: "expr_context" },
    Slice: { lower: "expr?", upper: "expr?", step: "expr?" },
  },
  comprehension: { comprehension: { target: "expr", iter: "expr", ifs: "expr*", is_async: "int" } },
  excepthandler: { ExceptHandler: { type: "expr?", name: "identifier?", body: "stmt*" } },
  arguments: {
    arguments: {
      posonlyargs: "arg*",
      args: "arg*",
      vararg: "arg?",
      kwonlyargs: "arg*",
      kw_defaults: "expr?*",
      kwarg: "arg?",
      defaults: "expr*",
    },
  },
  arg: { arg: { arg: "identifier", annotation: "expr?", type_comment: "string?" } },
  keyword: { keyword: { arg: "identifier?", value: "expr" } },
  alias: { alias: { name: "identifier", asname: "identifier?" } },
  withitem: { withitem: { context_expr: "expr", optional_vars: "expr?" } },
  match_case: { match_case: { pattern: "pattern", guard: "expr?", body: "stmt*" } },
  pattern: {
    MatchValue: { value: "expr" },
    MatchSingleton: { value: "constant" },
    MatchSequence: { patterns: "pattern*" },
    MatchMapping: { keys: "expr*", patterns: "pattern*", rest: "identifier?" },
    MatchClass: { cls: "expr", patterns: "pattern*", kwd_attrs: "identifier*", kwd_patterns: "pattern*" },
    MatchStar: { name: "identifier?" },
    MatchAs: { pattern: "pattern?", name: "identifier?" },
    MatchOr: { patterns: "pattern*" },
  },
  type_ignore: { TypeIgnore: { lineno: "int", tag: "string" } },
  type_param: {
    TypeVar: { name: "identifier", bound: "expr?" },
    ParamSpec: { name: "identifier" },
    TypeVarTuple: { name: "identifier" },
  },
} as const;

/** The categories whose nodes carry a source range. */
export const LOCATED_CATEGORIES = [
  "stmt",
  "expr",
  "excepthandler",
  "arg",
  "keyword",
  "alias",
  "pattern",
  "type_param",
] as const;

/** Node classes without fields. In our trees they are just their names. */
export const ENUM_CATEGORIES = {
  expr_context: ["Load", "Store", "Del"],
  boolop: ["And", "Or"],
  operator: [
    "Add",
    "Sub",
    "Mult",
    "MatMult",
    "Div",
    "Mod",
    "Pow",
    "LShift",
    "RShift",
    "BitOr",
    "BitXor",
    "BitAnd",
    "FloorDiv",
  ],
  unaryop: ["Invert", "Not", "UAdd", "USub"],
  cmpop: ["Eq", "NotEq", "Lt", "LtE", "Gt", "GtE", "Is", "IsNot", "In", "NotIn"],
} as const;

export interface FieldSchema {
  /** The property of our node. */
  readonly key: string;
  /** The name Python sees. It differs only for `Constant.kind`, since `kind` is our discriminant. */
  readonly name: string;
  /** A category, or `identifier`, `string`, `int` or `constant`. */
  readonly type: string;
  /** The value, or for a list each item, may be `undefined`. */
  readonly optional: boolean;
  readonly list: boolean;
  readonly holdsNodes: boolean;
}

export interface NodeSchema {
  readonly kind: string;
  readonly category: string;
  readonly located: boolean;
  readonly fields: readonly FieldSchema[];
}

let schemas: Map<string, NodeSchema> | undefined;

/** The description above, parsed, by node kind. */
export function nodeSchemas(): ReadonlyMap<string, NodeSchema> {
  if (schemas) return schemas;
  schemas = new Map();
  for (const [category, kinds] of Object.entries(NODE_CATEGORIES)) {
    const located = LOCATED_CATEGORIES.some((name) => name === category);
    for (const [kind, specs] of Object.entries<Record<string, string>>(kinds)) {
      const fields = Object.entries(specs).map(([key, spec]) => fieldSchema(key, spec));
      schemas.set(kind, { kind, category, located, fields });
    }
  }
  return schemas;
}

export function schemaOf(kind: string): NodeSchema {
  const schema = nodeSchemas().get(kind);
  if (!schema) throw new Error(`unknown AST node kind ${kind}`);
  return schema;
}

function fieldSchema(key: string, spec: string): FieldSchema {
  const type = spec.replace(/[?*]/g, "");
  return {
    key,
    name: key === "prefix" ? "kind" : key,
    type,
    optional: spec.includes("?"),
    list: spec.includes("*"),
    holdsNodes: type in NODE_CATEGORIES,
  };
}
