"""Trees with their positions, both ways across `_ast`, and the tokens under them."""
import ast
import copy
import io
import tokenize

SOURCE = '''\
@deco(1, *a, k=2, **b)
async def f[T: int, *Ts, **P](a, b=1, /, c=2, *d: *Ts, e, **g) -> None:
    async with (x as y, z): del y, z[1:2, ::3], (w.v)
    return [é async for é in await q if not é < 1 is not None], {1: 2, **m}
class C(B, metaclass=M): x: int = 0x_f; (y): "s" 'é' = -2 ** 1e3j
match p, *q:
    case [1 | -2+3j as a, *_] | {"k": C(b, c=None), **r} if (s := 1): pass
try: type A[T] = lambda x, *, y=1: (yield)
except* E as e: from ..m import (a as b, c,)
finally: s = f"a{x!r:>{w}}{{ {y = }" "z" f'{f"{1}"}', b"\\x00" rb"\\n"
'''
tree = ast.parse(SOURCE)
for node in ast.walk(tree):
    if hasattr(node, "lineno"):
        print(type(node).__name__, node.lineno, node.col_offset, node.end_lineno, node.end_col_offset, end="; ")
print(ast.dump(tree), ast.unparse(copy.deepcopy(tree)), sep="\n")
print(ast.dump(ast.parse("(int, *str) -> T", mode="func_type")))
print(ast.dump(ast.parse("def f(a):  # type: (int) -> int\n  x = 1  # type: ignore[x]\n", type_comments=True)))
print(ast.BinOp.__doc__, ast.Constant._fields, ast.stmt._attributes, ast.Return.value)

doubled = ast.parse("[n + 1 for n in range(3)]", mode="eval")
doubled.body.elt.op = ast.LShift()
print(eval(compile(doubled, "<tree>", "eval")))

one = ast.Constant(1)
for node in [
    ast.Name("x", ast.Store()),
    ast.Name("None", ast.Load()),
    ast.Name(1, ast.Load()),
    ast.BinOp(one, ast.And(), one),
    ast.BinOp(None, ast.Add(), one),
    ast.BoolOp(ast.Or(), [one]),
    ast.Tuple([None], ast.Load()),
    ast.Set((one,)),
    ast.Constant((1, [])),
    ast.UnaryOp(ast.Not()),
]:
    try:
        compile(ast.fix_missing_locations(ast.Expression(node)), "<tree>", "eval")
    except (TypeError, ValueError) as e:
        print(type(e).__name__, str(e).split(" <")[0])

for token in tokenize.generate_tokens(io.StringIO("if é:  # c\r\n\n\tf'{{a{b:>3}' + '''x\ny'''").readline):
    print(tokenize.tok_name[token.exact_type], repr(token.string), token.start, token.end, repr(token.line))
