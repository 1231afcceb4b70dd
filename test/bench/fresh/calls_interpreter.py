"""Run a small Lisp by compiling it to closures: recursion, *args and nonlocal state."""

import operator

SOURCE = """
(define fold (lambda (f a xs) (if (empty xs) a (fold f (f a (first xs)) (rest xs)))))
(define upto (lambda (a b) (if (< a b) (cons a (upto (+ a 1) b)) nil)))
(define gcd (lambda (a b) (if (= b 0) a (gcd b (% a b)))))
(define score (lambda (n) (fold (lambda (a k) (+ a (gcd n k))) 0 (upto 1 60))))
"""


def read(tokens):
    token = tokens.pop()
    if token != "(":
        return int(token) if token.isdigit() else token
    form = []
    while tokens[-1] != ")":
        form.append(read(tokens))
    tokens.pop()
    return form


def build(form, scope, top):
    if isinstance(form, int):
        return lambda env: form
    if isinstance(form, str):
        for depth, names in enumerate(scope):
            if form in names:
                return variable(depth, names.index(form) + 1)
        return lambda env: top[form]
    head, *parts = form
    if head == "if":
        test, yes, no = (build(part, scope, top) for part in parts)
        return lambda env: yes(env) if test(env) else no(env)
    if head == "lambda":
        body = build(parts[1], [parts[0], *scope], top)
        return lambda env: lambda *args: body((env, *args))
    function, operands = build(head, scope, top), [build(part, scope, top) for part in parts]
    return lambda env: function(env)(*[operand(env) for operand in operands])


def variable(depth, index):
    def fetch(env):
        for _ in range(depth):
            env = env[0]
        return env[index]

    return fetch if depth else lambda env: env[index]


def counted(function):
    calls = 0

    def wrapper(*args, **kwargs):
        nonlocal calls
        calls += 1
        return function(*args, **kwargs)

    return wrapper, lambda: calls


def main(count):
    cons, conses = counted(lambda a, b: (a, b))
    top = {"+": operator.add, "<": operator.lt, "=": operator.eq, "%": operator.mod, "nil": None, "cons": cons,
           "empty": lambda xs: xs is None, "first": lambda xs: xs[0], "rest": lambda xs: xs[1]}
    tokens = SOURCE.replace("(", " ( ").replace(")", " ) ").split()[::-1]
    while tokens:
        _, name, value = read(tokens)
        top[name] = build(value, [], top)(None)
    print(sum(top["score"](n) for n in range(count)), conses())


main(2400)
