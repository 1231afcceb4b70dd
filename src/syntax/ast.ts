// The AST as plain objects, discriminated by `kind`, with CPython's node and field names.
// Every type here is computed from the description in ast-schema.ts.
//
// An absent field is `undefined`. Operators and contexts are strings ("Add", "Load").
// CPython's `Constant.kind` is called `prefix`.

import type { ENUM_CATEGORIES, LOCATED_CATEGORIES, NODE_CATEGORIES } from "./ast-schema.ts";

/** A source range. Lines count from 1; columns count UTF-8 bytes from 0. */
export interface Location {
  lineno: number;
  col_offset: number;
  end_lineno: number;
  end_col_offset: number;
}

/** A literal's value. An int is a number while it is a safe integer. Only folding makes tuples and frozensets. */
export type ConstantValue =
  | { readonly type: "none" }
  | { readonly type: "ellipsis" }
  | { readonly type: "bool"; readonly value: boolean }
  | { readonly type: "int"; readonly value: number | bigint }
  | { readonly type: "float"; readonly value: number }
  | { readonly type: "complex"; readonly real: number; readonly imag: number }
  | { readonly type: "str"; readonly value: string }
  | { readonly type: "bytes"; readonly value: Uint8Array }
  | { readonly type: "tuple"; readonly items: readonly ConstantValue[] }
  | { readonly type: "frozenset"; readonly items: readonly ConstantValue[] };

type Categories = typeof NODE_CATEGORIES;
type Category = keyof Categories;
type Enums = typeof ENUM_CATEGORIES;

interface Leaves {
  identifier: string;
  string: string;
  int: number;
  constant: ConstantValue;
}

type FieldType<Spec> = Spec extends `${infer Item}*`
  ? FieldType<Item>[]
  : Spec extends `${infer Item}?`
    ? FieldType<Item> | undefined
    : Spec extends keyof Leaves
      ? Leaves[Spec]
      : Spec extends keyof Enums
        ? Enums[Spec][number]
        : Spec extends Category
          ? NodeIn<Spec>
          : never;

type Fields<Specs> = { -readonly [Key in keyof Specs]: FieldType<Specs[Key]> };

type NodeIn<C extends Category> = C extends Category
  ? {
      [Kind in keyof Categories[C]]: { readonly kind: Kind } & Fields<Categories[C][Kind]> &
        (C extends (typeof LOCATED_CATEGORIES)[number] ? Location : unknown);
    }[keyof Categories[C]]
  : never;

export type Node = NodeIn<Category>;
export type NodeKind = Node["kind"];
/** The node of one kind, or of several: `NodeOf<"For" | "AsyncFor">`. */
export type NodeOf<Kind extends NodeKind> = Extract<Node, { kind: Kind }>;

export type Mod = NodeIn<"mod">;
export type Stmt = NodeIn<"stmt">;
export type Expr = NodeIn<"expr">;
export type Comprehension = NodeIn<"comprehension">;
export type ExceptHandler = NodeIn<"excepthandler">;
export type Arguments = NodeIn<"arguments">;
export type Arg = NodeIn<"arg">;
export type Keyword = NodeIn<"keyword">;
export type Alias = NodeIn<"alias">;
export type WithItem = NodeIn<"withitem">;
export type MatchCase = NodeIn<"match_case">;
export type Pattern = NodeIn<"pattern">;
export type TypeIgnore = NodeIn<"type_ignore">;
export type TypeParam = NodeIn<"type_param">;

export type ExprContext = Enums["expr_context"][number];
export type BoolOperator = Enums["boolop"][number];
export type Operator = Enums["operator"][number];
export type UnaryOperator = Enums["unaryop"][number];
export type CompareOperator = Enums["cmpop"][number];
