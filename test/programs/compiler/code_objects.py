"""Code objects, `marshal`, `symtable` and `dis.stack_effect`."""

import dis
import io
import marshal
import symtable
import types
import warnings


def attempt(action, *args, **keywords):
    try:
        return action(*args, **keywords)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


SOURCE = "def outer(a, *, b=1):\n    c = 2\n\n    def inner():\n        return a + c + len(d)\n    return inner\n"
namespace = {}
exec(SOURCE, namespace)
code = namespace["outer"].__code__
print(code.co_varnames, code.co_cellvars, code.co_nlocals, code.co_consts[2].co_freevars)
print(list(code.co_lines()), list(code.co_positions())[:5], code.co_consts is code.co_consts)
with warnings.catch_warnings(action="ignore"):
    print(code.co_lnotab, compile("a" + "\n" * 300 + "b", "", "exec").co_lnotab)

print(code.replace() == code, hash(code.replace(co_filename="x")) == hash(code), code.replace(co_name="x") == code)
print([compile(a, "", "eval") == compile(b, "", "eval") for a, b in [("1.0", "1.0"), ("1.0", "  1".strip() + "e0"), ("0.", "0j")]])
print(code.replace(co_consts=(0.0,)) == code.replace(co_consts=(-0.0,)))
for change in [{"co_nlocals": 9}, {"co_argcount": -1}, {"co_argcount": 9}, {"co_code": b"x"}, {"co_varnames": (1, 2, 3)}]:
    print(attempt(code.replace, **change).split(":")[0])
fields = "argcount posonlyargcount kwonlyargcount nlocals stacksize flags code consts names varnames filename name"
fields += " qualname firstlineno linetable exceptiontable freevars cellvars"
print(types.CodeType(*(getattr(code, "co_" + field) for field in fields.split())) == code)

VALUES = [None, ..., StopIteration, True, -5, 2**31, -(3**90), 1.5, -0.0, 1e999, 2j, "a b", "é\ud800😀", "x" * 300]
VALUES += [b"\0\xff", (), (1, (2,)), [1, [2]], {1: {"a": 2}}, {1, 2}, frozenset([3])]
for version in range(5):
    print(ascii(marshal.loads(marshal.dumps(VALUES, version))) == ascii(VALUES), end=" ")
print(marshal.dumps(VALUES[:13], 2).hex())
cycle = []
cycle.append({"k": cycle})
copy = marshal.loads(marshal.dumps(cycle))
print(copy is copy[0]["k"], attempt(marshal.dumps, cycle, 2), attempt(marshal.dumps, int))
file = io.BytesIO(marshal.dumps("one") + marshal.dumps([2]))
print(marshal.load(file), marshal.load(file), attempt(marshal.load, file).split(":")[0])
for data in [b"", b"0", b"?", b"i\1", b"r\0\0\0\0", b"[\xff\xff\xff\xff", b"l\1\0\0\0\0\0", b")\1" * 3000 + b"N"]:
    print(attempt(marshal.loads, data))


def show(table, depth=0):
    symbols = [(s.get_name(), s.is_local(), s.is_free(), s.is_global(), s.is_parameter()) for s in table.get_symbols()]
    print(" " * depth, table.get_type(), table.get_name(), table.get_lineno(), table.is_nested(), symbols)
    for child in table.get_children():
        show(child, depth + 1)


show(symtable.symtable(SOURCE + "class C[T]:\n    __x = [y for y in T]\n", "<test>", "exec"))
print([dis.stack_effect(op, 3 if op in dis.hasarg else None) for name, op in dis.opmap.items() if not name.startswith("INSTR")])
