// The structs of what runs: function, method, cell, code, frame and generator.

import { LocalKind } from "../../compiler/code-unit.ts";
import { PyBytes } from "../../core/bytes.ts";
import type { PyCode } from "../../core/code.ts";
import { callerOf, type PyFrame } from "../../core/frame.ts";
import type { PyCell, PyFunction, PyMethod } from "../../core/function.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import type { Resumable } from "../../vm/generators/layout.ts";
import { briefRepr } from "../brief-repr.ts";
import { CELL_WIDTH, type Cell, excerpt, strip } from "../figures.ts";
import type { Sketch } from "./sketch.ts";

export function sketchFunction(s: Sketch, self: PyFunction): void {
  const { routine, code, details = {} } = self;
  s.object("func_globals", routine.globals);
  s.object("func_builtins", routine.builtins);
  s.object("func_name", details.name ?? str(code.name));
  s.object("func_qualname", str(self.qualname));
  s.object("func_code", code);
  s.object("func_defaults", self.defaults);
  s.object("func_kwdefaults", self.kwdefaults);
  s.object("func_closure", self.closure, "a cell for each free variable");
  s.object("func_doc", details.doc ?? (isStr(code.consts[0]) ? code.consts[0] : None));
  s.object("func_dict", self.dict, "made when first needed");
  s.opaque("func_weakreflist");
  s.object("func_module", self.module);
  s.object("func_annotations", details.annotations);
  s.object("func_typeparams", details.typeParams);
  s.opaque("vectorcall, func_version", 16);
}

export function sketchMethod(s: Sketch, self: PyMethod): void {
  s.object("im_func", self.func);
  s.object("im_self", self.self, "a call passes it as the first argument");
  s.opaque("im_weakreflist");
  s.opaque("vectorcall");
}

export function sketchCell(s: Sketch, self: PyCell): void {
  s.object("ob_ref", self.value, "the variable that the closures share");
}

export function sketchCode(s: Sketch, self: PyCode): void {
  const { code, localsplusnames, stacksize } = self;
  s.size(code.length / 2, "two-byte code units");
  s.object("co_consts", tuple([...self.consts]));
  s.object("co_names", tuple(self.names.map(str)));
  s.object("co_exceptiontable", new PyBytes(self.exceptiontable));
  s.scalar("int", "co_flags", self.flags, `0x${self.flags.toString(16)}`);
  s.number("int", "co_argcount", self.argcount);
  s.number("int", "co_posonlyargcount", self.posonlyargcount);
  s.number("int", "co_kwonlyargcount", self.kwonlyargcount);
  s.number("int", "co_stacksize", stacksize);
  s.number("int", "co_firstlineno", self.firstlineno);
  s.number("int", "co_nlocalsplus", localsplusnames.length, "locals, cells and free variables");
  s.number("int", "co_framesize", self.frameSize, "in words");
  s.number("int", "co_nlocals", self.variables(LocalKind.LOCAL).length);
  s.number("int", "co_ncellvars", self.variables(LocalKind.CELL).length);
  s.number("int", "co_nfreevars", self.freeCount);
  s.opaque("co_version", 4);
  s.object("co_localsplusnames", tuple(localsplusnames.map(str)));
  s.object("co_localspluskinds", new PyBytes(self.localspluskinds));
  s.object("co_filename", str(self.filename));
  s.object("co_name", str(self.name));
  s.object("co_qualname", str(self.qualname));
  s.object("co_linetable", new PyBytes(self.linetable));
  s.skipTo(self.type.basicsize, "…", "weak references, caches and monitoring");
  s.array("_Py_CODEUNIT", "co_code_adaptive", code.length / 2, 2, "the bytecode");
  const unitAt = (i: number) =>
    Buffer.from(code.subarray(2 * i, 2 * i + 2))
      .toString("hex")
      .replace(/^../, "$& ");
  s.figures.push(
    strip("co_code_adaptive: opcode and argument, or an inline cache", code.length / 2, s.limit, (i) => [
      unitAt(i),
      code[2 * i] === 0 ? "spare" : "used",
    ]),
  );
}

function sketchInterpreterFrame(s: Sketch, frame: PyFrame): void {
  const { routine, slots, isRunning } = frame;
  const { localsplusnames, stacksize } = routine.code;
  const caller = isRunning ? callerOf(frame) : undefined;
  s.begin("_PyInterpreterFrame");
  s.object("f_code", routine.code);
  s.link("_PyInterpreterFrame *", "previous", caller && `the frame of ${caller.routine.code.qualname}`);
  if (frame.func) s.object("f_funcobj", frame.func);
  else s.opaque("f_funcobj");
  s.object("f_globals", routine.globals);
  s.object("f_builtins", routine.builtins);
  s.object("f_locals", frame.locals);
  s.opaque("frame_obj");
  s.link("_Py_CODEUNIT *", "prev_instr", `offset ${frame.lasti}`, `line ${frame.line}`);
  if (isRunning) s.opaque("stacktop", 4, "in a register while the frame runs");
  else s.number("int", "stacktop", frame.sp);
  s.opaque("return_offset, owner", 4);
  s.array(
    "PyObject *",
    "localsplus",
    localsplusnames.length + stacksize,
    8,
    "the variables, then the value stack",
  );
  if (slots === undefined) {
    s.notes.push("This frame runs as JavaScript, which keeps the variables out of sight.");
    return;
  }
  const total = localsplusnames.length + (isRunning ? 0 : stacksize);
  const cells = excerpt<Cell>(total, s.limit, (i) => {
    const isVariable = i < localsplusnames.length;
    const label = isVariable ? localsplusnames[i] : `stack ${i - localsplusnames.length}`;
    const value = slots[i];
    if (!isVariable && i >= frame.sp) return { label, text: "", state: "spare" };
    if (value === undefined) return { label, text: "NULL", state: "spare" };
    return { label, text: briefRepr(value, 2 * CELL_WIDTH), state: isVariable ? "used" : "marked" };
  });
  s.figures.push({ kind: "strip", title: "localsplus", cells, total });
  s.fields.set(
    "localsplus",
    cells.map((cell) => cell?.text),
  );
}

export function sketchFrame(s: Sketch, self: PyFrame): void {
  s.object("f_back", self.back, "set when the frame outlives its call");
  s.link("_PyInterpreterFrame *", "f_frame", "the interpreter's frame");
  s.object("f_trace", self.tracing?.callback);
  s.opaque("f_lineno", 4, "worked out when it is read");
  s.number("char", "f_trace_lines", Number(self.tracing?.lines ?? true));
  s.number("char", "f_trace_opcodes", Number(self.tracing?.opcodes ?? false));
  s.opaque("f_fast_as_locals", 1);
  sketchInterpreterFrame(s, self);
}

function frameState(self: Resumable): [number, string] {
  if (self.isFinished) return [4, "FRAME_CLEARED"];
  if (self.isRunning) return [0, "FRAME_EXECUTING"];
  return self.isStarted ? [-1, "FRAME_SUSPENDED"] : [-2, "FRAME_CREATED"];
}

export function sketchGenerator(s: Sketch, self: Resumable): void {
  const { code, frame } = self;
  const prefix = { generator: "gi", coroutine: "cr" }[self.kind] ?? "ag";
  s.opaque(`${prefix}_weakreflist`);
  s.object(`${prefix}_name`, self.name ?? str(code.name));
  s.object(`${prefix}_qualname`, self.qualname ?? str(code.qualname));
  s.object(`${prefix}_exc_state`, frame?.handled?.exception, "the exception that it is handling");
  s.skipTo(67);
  s.number("int8_t", `${prefix}_frame_state`, ...frameState(self));
  s.array("PyObject *", `${prefix}_iframe`, code.frameSize, 8, "its frame lives inside it");
  if (frame !== undefined && !self.isFinished) sketchInterpreterFrame(s, frame);
}
