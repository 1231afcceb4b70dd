// Generates any statement. Each leaves the value stack as it found it.

import type { Stmt } from "../../syntax/ast.ts";
import { NO_POSITION } from "../location-table.ts";
import { Intrinsic1, Op } from "../opcodes.ts";
import { annotatedAssignment, assignment, augmentedAssignment } from "./assignments.ts";
import { classDefinition } from "./classes.ts";
import { jumpIf } from "./conditions.ts";
import { label } from "./emitter.ts";
import { tryStatement, withStatement } from "./exceptions.ts";
import type { Generators } from "./expressions.ts";
import { functionDefinition } from "./functions.ts";
import { typeAlias } from "./generics.ts";
import { importFrom, importModules } from "./imports.ts";
import { asyncForLoop, forLoop, whileLoop } from "./loops.ts";
import { matchStatement } from "./patterns.ts";
import { loopJump, returnStatement } from "./unwinding.ts";
import { checkAssertion } from "./warnings.ts";

/** A declaration speaks only to the symbol table. */
function declaration(): void {}

export const STATEMENTS: Generators<Stmt> = {
  FunctionDef: functionDefinition,
  AsyncFunctionDef: functionDefinition,
  ClassDef: classDefinition,
  TypeAlias: typeAlias,
  Assign: assignment,
  AugAssign: augmentedAssignment,
  AnnAssign: annotatedAssignment,
  Delete: (u, node) => u.expressions(node.targets),
  Import: importModules,
  ImportFrom: importFrom,
  Global: declaration,
  Nonlocal: declaration,
  Pass: (u, node) => u.emit(node, Op.NOP),
  While: whileLoop,
  For: forLoop,
  AsyncFor: asyncForLoop,
  Break: loopJump,
  Continue: loopJump,
  Return: returnStatement,
  Try: tryStatement,
  TryStar: tryStatement,
  With: withStatement,
  AsyncWith: withStatement,
  Match: matchStatement,

  Expr(u, node) {
    const prints = u.compilation.interactive && u.kind === "module";
    if (node.value.kind === "Constant" && !prints) {
      u.emit(node, Op.NOP);
      return;
    }
    u.expression(node.value);
    if (prints) u.emit(node, Op.CALL_INTRINSIC_1, Intrinsic1.PRINT);
    u.emit(NO_POSITION, Op.POP_TOP);
  },

  If(u, node) {
    const end = label();
    const otherwise = node.orelse.length > 0 ? label() : end;
    jumpIf(u, node.test, false, otherwise);
    u.statements(node.body);
    if (otherwise !== end) {
      u.jump(NO_POSITION, Op.JUMP, end);
      u.place(otherwise);
      u.statements(node.orelse);
    }
    u.place(end);
  },

  Raise(u, node) {
    const operands = node.exc ? (node.cause ? [node.exc, node.cause] : [node.exc]) : [];
    u.expressions(operands);
    u.emit(node, Op.RAISE_VARARGS, operands.length);
  },

  Assert(u, node) {
    checkAssertion(u, node);
    if (u.compilation.options.optimize > 0) return;
    const end = label();
    jumpIf(u, node.test, true, end);
    u.emit(node, Op.LOAD_ASSERTION_ERROR);
    if (node.msg) {
      u.expression(node.msg);
      u.emit(node, Op.CALL, 0);
    }
    u.emit(node.test, Op.RAISE_VARARGS, 1);
    u.place(end);
  },
};
