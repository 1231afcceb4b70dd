// `compile`, `exec` and `eval` (Python/bltinmodule.c).

import { CodeFlag } from "../../compiler/code-unit.ts";
import { PyBytes } from "../../core/bytes.ts";
import { PyCode } from "../../core/code.ts";
import { PyDict } from "../../core/dict.ts";
import { systemError, typeError, valueError } from "../../core/errors.ts";
import { currentFrame, currentRoutine, type PyFrame } from "../../core/frame.ts";
import { PyCell } from "../../core/function.ts";
import { hooks } from "../../core/hooks.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { isMapping } from "../../protocols/sequence.ts";
import type { ParseMode } from "../../syntax/parser/parser.ts";
import { SPACE, TAB } from "../../syntax/tokenizer/characters.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { evalCode } from "../../vm/eval.ts";
import { frameLocals } from "../../vm/frame-locals.ts";
import { READS_FRAME } from "../../vm/tiers.ts";
import { isAstNode } from "../ast/classes.ts";
import { treeFromObject } from "../ast/from-python.ts";
import { objectFromTree } from "../ast/to-python.ts";
import { installMachineryIfSeenBy } from "../import/machinery.ts";
import { fsdecode, fspath } from "../os/paths.ts";
import { audit } from "../sys/audit.ts";
import { CompileFlag, compileSource, compileSyntaxTree, parseSource } from "./pipeline.ts";
import { raisingSourceErrors } from "./source-errors.ts";
import { type Source, sourceFromValue } from "./source-text.ts";

const SOURCE_OR_CODE = "string, bytes or code";

const KNOWN_FLAGS =
  CodeFlag.FUTURE_MASK |
  CodeFlag.NESTED |
  CompileFlag.DONT_IMPLY_DEDENT |
  CompileFlag.ONLY_AST |
  CompileFlag.TYPE_COMMENTS |
  CompileFlag.ALLOW_TOP_LEVEL_AWAIT |
  CompileFlag.ALLOW_INCOMPLETE_INPUT;

export function defineCompileBuiltins(m: ModuleBuilder): void {
  m.function(
    "compile(source, filename, mode: str, flags: int = 0, dont_inherit: bool = False, optimize: int = -1, *, _feature_version: int = -1)",
    "Turn source or a syntax tree into a code object. The mode is 'exec', 'eval' or 'single'.",
    compile,
  );
  m.function(
    "eval(source, globals=None, locals=None, /)",
    "Give the value of an expression or code object, by default in the caller's namespaces.",
    evaluate,
  );
  m.function(
    "exec(source, globals=None, locals=None, /, *, closure=None)",
    "Run statements or a code object, by default in the caller's namespaces.",
    execute,
  );
}

export function filenameOf(path: Value): string {
  const name = fspath(path);
  const filename = textValue(name instanceof PyBytes ? fsdecode(name.bytes) : name);
  if (filename.includes("\0")) throw valueError("embedded null character");
  return filename;
}

function compile(
  source: Value,
  path: Value,
  modeName: string,
  ownFlags: number,
  dontInherit: boolean,
  optimize: number,
  featureVersion: number,
): Value {
  const filename = filenameOf(path);
  if (ownFlags & ~KNOWN_FLAGS) throw valueError("compile(): unrecognised flags");
  if (optimize < -1 || optimize > 2) throw valueError("compile(): invalid optimize value");
  const onlyAst = (ownFlags & CompileFlag.ONLY_AST) !== 0;
  const mode = parseMode(modeName, onlyAst);
  const options = {
    flags: dontInherit ? ownFlags : ownFlags | inheritedFlags(),
    optimize: optimize < 0 ? undefined : optimize,
    featureVersion: onlyAst && featureVersion >= 0 ? featureVersion : undefined,
  };
  audit("compile", [source, str(filename)]);
  if (isAstNode(source)) {
    if (onlyAst) return source;
    const tree = raisingSourceErrors(filename, () => treeFromObject(source, mode));
    return compileSyntaxTree(tree, filename, options);
  }
  const tree = parseSource(
    sourceFromValue(source, "compile", "string, bytes or AST"),
    filename,
    mode,
    options,
  );
  return onlyAst ? objectFromTree(tree) : compileSyntaxTree(tree, filename, options);
}

function parseMode(name: string, onlyAst: boolean): ParseMode {
  if (name === "exec" || name === "eval" || name === "single" || (name === "func_type" && onlyAst))
    return name;
  if (name === "func_type") throw valueError("compile() mode 'func_type' requires flag PyCF_ONLY_AST");
  const modes = onlyAst ? "'exec', 'eval', 'single' or 'func_type'" : "'exec', 'eval' or 'single'";
  throw valueError(`compile() mode must be ${modes}`);
}

/** The caller's `__future__` imports apply to the source that it compiles. */
function inheritedFlags(): number {
  return (currentRoutine()?.code.flags ?? 0) & CodeFlag.FUTURE_MASK;
}

function evaluate(source: Value, givenGlobals: Value, givenLocals: Value): Value {
  if (givenLocals !== None && !isMapping(givenLocals)) throw typeError("locals must be a mapping");
  if (givenGlobals !== None && !(givenGlobals instanceof PyDict)) {
    throw typeError(
      isMapping(givenGlobals)
        ? "globals must be a real dict; try eval(expr, {}, mapping)"
        : "globals must be a dict",
    );
  }
  const code =
    source instanceof PyCode
      ? source
      : compileHere(unindented(sourceFromValue(source, "eval", SOURCE_OR_CODE)), "eval");
  if (code.freeCount > 0) throw typeError("code object passed to eval() may not contain free variables");
  return run(code, givenGlobals, givenLocals);
}

function unindented(source: Source): Source {
  if (typeof source === "string") return source.replace(/^[ \t]+/, "");
  let start = 0;
  while (source[start] === SPACE || source[start] === TAB) start++;
  return source.subarray(start);
}

function compileHere(source: Source, mode: ParseMode): PyCode {
  return compileSource(source, "<string>", mode, { flags: inheritedFlags() });
}

function execute(source: Value, givenGlobals: Value, givenLocals: Value, closure: Value): void {
  if (givenGlobals !== None && !(givenGlobals instanceof PyDict)) {
    throw typeError(`exec() globals must be a dict, not ${typeName(givenGlobals)}`);
  }
  if (givenLocals !== None && !isMapping(givenLocals)) {
    throw typeError(`locals must be a mapping or None, not ${typeName(givenLocals)}`);
  }
  if (closure !== None && !(source instanceof PyCode))
    throw typeError("closure can only be used when source is a code object");
  const code =
    source instanceof PyCode ? source : compileHere(sourceFromValue(source, "exec", SOURCE_OR_CODE), "exec");
  run(code, givenGlobals, givenLocals, closureFor(code, closure));
}

function closureFor({ freeCount }: PyCode, closure: Value): PyTuple | undefined {
  if (freeCount === 0) {
    if (closure !== None) throw typeError("cannot use a closure with this code object");
    return undefined;
  }
  if (
    isExact(closure, PyTuple) &&
    closure.items.length === freeCount &&
    closure.items.every((item) => item instanceof PyCell)
  ) {
    return closure;
  }
  throw typeError(`code object requires a closure of exactly length ${freeCount}`);
}

/** Runs in the caller's namespaces unless others are given. */
function run(code: PyCode, givenGlobals: Value, givenLocals: Value, closure?: PyTuple): Value {
  const caller = currentRoutine();
  const globals = givenGlobals instanceof PyDict ? givenGlobals : caller?.globals;
  if (!globals) throw systemError("globals and locals cannot be NULL");
  if (!globals.has("__builtins__")) globals.set("__builtins__", caller?.builtins ?? hooks.builtins);
  const frame = givenGlobals === None && givenLocals === None ? currentFrame() : undefined;
  audit("exec", [code]);
  installMachineryIfSeenBy(code);
  return evalCode(
    code,
    globals,
    frame ? localsFor(code, frame) : (unlessNone(givenLocals) ?? globals),
    closure,
  );
}

/** A translated caller that was merely handed `eval` cannot show its variables, which matters only if the code asks for one. */
function localsFor(code: PyCode, caller: PyFrame): Value {
  const { localsplusnames } = caller.routine.code;
  const asksFor = (name: string) => localsplusnames.includes(name) || READS_FRAME.has(name);
  if (caller.slots !== undefined || code.names.some(asksFor)) return frameLocals(caller);
  caller.locals ??= new PyDict();
  return caller.locals;
}
