// The behaviour of code objects (CPython's Objects/codeobject.c).

import { LocalKind } from "../../compiler/code-unit.ts";
import { PyBytes } from "../../core/bytes.ts";
import { codeType, PyCode } from "../../core/code.ts";
import { indexError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyComplex, PyFloat } from "../../core/float.ts";
import { hashOf } from "../../core/hash.ts";
import { hooks } from "../../core/hooks.ts";
import { hexId, idOf } from "../../core/identity.ts";
import { isExact, type Value } from "../../core/object.ts";
import { PyFrozenSet } from "../../core/set.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { isExactStr, str } from "../../core/str.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { typeOf } from "../../core/type-of.ts";
import { equals } from "../../protocols/compare.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";
import { frozensetOf } from "../set/algebra.ts";
import { checkedCode, namesIn, replacedNames, slotsFor } from "./construct.ts";
import { legacyLineTable, PyLineIterator, PyPositionsIterator } from "./locations.ts";

/** What a code object stores as a plain array is wrapped on first use, and stays the same object. */
const wrappers = new WeakMap<object, Value>();

function wrapped<Field extends object>(field: Field, wrap: (field: Field) => Value): Value {
  const wrapper = wrappers.get(field) ?? wrap(field);
  wrappers.set(field, wrapper);
  return wrapper;
}

const asNames = (names: readonly string[]) => tuple(names.map(str));
const asBytes = (bytes: Uint8Array) => new PyBytes(bytes);

/** A value that is equal to another constant's key only if the two are interchangeable. */
function constantKey(value: Value): Value {
  if (typeof value === "number" || typeof value === "bigint" || value instanceof PyCode) return value;
  const tagged = (...parts: Value[]) => new PyTuple([typeOf(value), ...parts]);
  if (isExact(value, PyFloat)) return tagged(value, Object.is(value.value, -0));
  if (isExact(value, PyComplex)) return tagged(value, Object.is(value.real, -0), Object.is(value.imag, -0));
  if (isExact(value, PyTuple)) return tagged(tuple(value.items.map(constantKey)));
  if (isExact(value, PyFrozenSet)) return tagged(frozensetOf(itemsOf(value).map(constantKey)));
  return tagged(isExact(value, PyBytes) || isExactStr(value) ? value : idOf(value));
}

/** Everything that equality and hashing go by. The file name and the qualified name are not part of it. */
function identityOf(code: PyCode, consts: Value[]): PyTuple {
  const { argcount, posonlyargcount, kwonlyargcount, flags, firstlineno } = code;
  return new PyTuple([
    str(code.name),
    ...[argcount, posonlyargcount, kwonlyargcount, flags, firstlineno],
    ...[code.code, code.linetable, code.exceptiontable].map(asBytes),
    ...[code.names, code.localsplusnames].map(asNames),
    tuple(consts),
  ]);
}

function code_richcompare(self: PyCode, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyCode) || (op !== CompareOp.EQ && op !== CompareOp.NE)) return NotImplemented;
  const keyOf = (code: PyCode) => identityOf(code, code.consts.map(constantKey));
  return (self === other || equals(keyOf(self), keyOf(other))) === (op === CompareOp.EQ);
}

function code_hash(self: PyCode): number {
  return hashOf(identityOf(self, self.consts.slice()));
}

function code_repr(self: PyCode): Value {
  return str(
    `<code object ${self.name} at ${hexId(self)}, file "${self.filename}", line ${self.firstlineno || -1}>`,
  );
}

function checkLocalCount(nlocals: number, varnames: readonly string[]): void {
  if (nlocals !== varnames.length) throw valueError("code: co_nlocals != len(co_varnames)");
}

function defineConstructor(t: TypeBuilder<PyCode>): void {
  t.onNew(
    "code(argcount: int, posonlyargcount: int, kwonlyargcount: int, nlocals: int, stacksize: int, flags: int, codestring: bytes, constants: tuple, names: tuple, varnames: tuple, filename: str, name: str, qualname: str, firstlineno: int, linetable: bytes, exceptiontable: bytes, freevars: tuple = (), cellvars: tuple = (), /)",
    (
      _,
      argcount,
      posonlyargcount,
      kwonlyargcount,
      nlocals,
      stacksize,
      flags,
      code,
      consts,
      names,
      varnames,
      ...rest
    ) => {
      const [filename, name, qualname, firstlineno, linetable, exceptiontable, freevars, cellvars] = rest;
      for (const [label, count] of Object.entries({ argcount, posonlyargcount, kwonlyargcount, nlocals })) {
        if (count < 0) throw valueError(`code: ${label} must not be negative`);
      }
      const locals = namesIn(varnames);
      checkLocalCount(nlocals, locals);
      return checkedCode({
        ...{
          argcount,
          posonlyargcount,
          kwonlyargcount,
          stacksize,
          flags,
          filename,
          name,
          qualname,
          firstlineno,
        },
        ...slotsFor(locals, namesIn(cellvars), namesIn(freevars)),
        code: code.bytes,
        consts: consts.items,
        names: namesIn(names),
        linetable: linetable.bytes,
        exceptiontable: exceptiontable.bytes,
      });
    },
  );
}

function defineReplace(t: TypeBuilder<PyCode>): void {
  t.method(
    "replace(*, co_argcount: int = ?, co_posonlyargcount: int = ?, co_kwonlyargcount: int = ?, co_nlocals: int = ?, co_stacksize: int = ?, co_flags: int = ?, co_firstlineno: int = ?, co_code: bytes = ?, co_consts: tuple = ?, co_names: tuple = ?, co_varnames: tuple = ?, co_freevars: tuple = ?, co_cellvars: tuple = ?, co_filename: str = ?, co_name: str = ?, co_qualname: str = ?, co_linetable: bytes = ?, co_exceptiontable: bytes = ?)",
    "A copy with the given fields changed.",
    (self, argcount, posonlyargcount, kwonlyargcount, nlocals, stacksize, flags, firstlineno, ...rest) => {
      const [
        code,
        consts,
        names,
        varnames,
        freevars,
        cellvars,
        filename,
        name,
        qualname,
        linetable,
        exceptiontable,
      ] = rest;
      const counts = { argcount, posonlyargcount, kwonlyargcount, nlocals, stacksize, flags, firstlineno };
      for (const [label, count = 0] of Object.entries(counts)) {
        if (count < 0) throw valueError(`co_${label} must be a positive integer`);
      }
      const variables = (given: PyTuple | undefined, kind: LocalKind) =>
        given ? replacedNames(given) : self.variables(kind);
      const locals = variables(varnames, LocalKind.LOCAL);
      checkLocalCount(nlocals ?? self.variables(LocalKind.LOCAL).length, locals);
      return checkedCode({
        ...slotsFor(
          locals,
          variables(cellvars, LocalKind.CELL),
          variables(freevars, LocalKind.FREE),
          self.variables(LocalKind.HIDDEN),
        ),
        argcount: argcount ?? self.argcount,
        posonlyargcount: posonlyargcount ?? self.posonlyargcount,
        kwonlyargcount: kwonlyargcount ?? self.kwonlyargcount,
        stacksize: stacksize ?? self.stacksize,
        flags: flags ?? self.flags,
        firstlineno: firstlineno ?? self.firstlineno,
        code: code?.bytes ?? self.code,
        consts: consts?.items ?? self.consts,
        names: names ? replacedNames(names) : self.names,
        filename: filename ?? self.filename,
        name: name ?? self.name,
        qualname: qualname ?? self.qualname,
        linetable: linetable?.bytes ?? self.linetable,
        exceptiontable: exceptiontable?.bytes ?? self.exceptiontable,
      });
    },
  );
}

function defineFields(t: TypeBuilder<PyCode>): void {
  for (const field of [
    "argcount",
    "posonlyargcount",
    "kwonlyargcount",
    "stacksize",
    "flags",
    "firstlineno",
  ] as const) {
    t.member(`co_${field}`, (self) => self[field]);
  }
  for (const field of ["filename", "name", "qualname"] as const)
    t.member(`co_${field}`, (self) => str(self[field]));
  for (const field of ["linetable", "exceptiontable"] as const) {
    t.member(`co_${field}`, (self) => wrapped(self[field], asBytes));
  }
  t.member("co_nlocals", (self) => self.variables(LocalKind.LOCAL).length);
  t.member("co_consts", (self) => wrapped(self.consts, (consts) => tuple(consts.slice())));
  t.member("co_names", (self) => wrapped(self.names, asNames));
  t.getset("co_varnames", (self) => asNames(self.variables(LocalKind.LOCAL)));
  t.getset("co_cellvars", (self) => asNames(self.variables(LocalKind.CELL)));
  t.getset("co_freevars", (self) => asNames(self.variables(LocalKind.FREE)));
  // Bytecode is never rewritten in place here, so the adaptive form is the plain one.
  for (const name of ["co_code", "_co_code_adaptive"]) t.getset(name, (self) => wrapped(self.code, asBytes));
  t.getset("co_lnotab", (self) => {
    hooks.warn(Exc.DeprecationWarning, "co_lnotab is deprecated, use co_lines instead.");
    return asBytes(legacyLineTable(self));
  });
}

defineType(codeType, (t) => {
  t.doc("Compiled bytecode, with its constants, names and tables.");
  t.slots({ tp_repr: code_repr, tp_hash: code_hash, tp_richcompare: code_richcompare });
  defineConstructor(t);
  defineReplace(t);
  defineFields(t);
  t.method(
    "co_lines()",
    "Iterate over (start, end, line) for each run of bytecode.",
    (self) => new PyLineIterator(self),
  );
  t.method(
    "co_positions()",
    "Iterate over the source range of each code unit.",
    (self) => new PyPositionsIterator(self),
  );
  t.method(
    "__sizeof__()",
    "The size of the C struct, in bytes.",
    (self) => codeType.basicsize + self.code.length,
  );
  t.method(
    "_varname_from_oparg(oparg: int)",
    "The name of the variable in a slot of the frame.",
    (self, slot) => {
      if (slot < 0 || slot >= self.localsplusnames.length) throw indexError("tuple index out of range");
      return str(self.localsplusnames[slot]);
    },
  );
});
