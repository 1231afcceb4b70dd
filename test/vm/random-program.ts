// Seeded Python programs that make code hot on one kind of value and then change the kind, the
// classes and the globals under it. Each prints everything that it computes or raises.

const PRELUDE = `
import math
M32, M64, PRIME, SCALE = 0xFFFFFFFF, 2**64 - 1, 1000000007, 3
class Base:
    shared = 5
    def __init__(self, x, y=2): self.x = x; self.y = y
    def get(self, k=1): return self.x if k else self.y
    @property
    def both(self): return (self.x, self.y)
    def __call__(self, v): return (self.x, v)
    def __add__(self, other): return ("add", self.x)
    def __radd__(self, other): return ("radd", self.x)
    def __eq__(self, other): return isinstance(other, Base) and self.y == other.y
    def __hash__(self): return 7
    def __repr__(self): return type(self).__name__
class Child(Base):
    def __init__(self, x): super().__init__(x, y=9)
    def get(self, k=0): return ("child", super().get(k))
class Slots:
    __slots__ = ("x", "y")
    def __init__(self, x): self.x = x
    def get(self, k=1): return k
    def __repr__(self): return "Slots"
class Guard:
    def __init__(self, log): self.log = log
    def __enter__(self): return 1
    def __exit__(self, kind, error, tb): self.log.append(kind); return kind is ZeroDivisionError
def helper(p, q=4, *rest, k=1, **more): return (p, q, rest, k, more)
def plain(p, q=1): return p if q else q
def pairs(n):
    for i in range(n):
        try: yield i, i / 2
        finally: pass
def spilled(x):
    o = Base(x); vars(o)["extra"] = 1; return o
NUMBERS = [
    lambda: [0, 1, 2, 7, 31, 100], lambda: [-1, -7, 0, 3, -2**31, 2**31 - 1, 64], lambda: [0.5, -2.25, 0.0, -0.0, 3.0, 1e9],
    lambda: [2**31, 2**32 + 5, 2**53 - 1, -2**53 + 1, 94906267, 10**15], lambda: [2**53, -2**53, 2**64 - 1, 3**50, 12, -2**63],
    lambda: [True, False, 1, 2.5], lambda: [1e308, -1e308, math.inf, math.nan, 5e-324, 2]]
OBJECTS = [
    lambda: [Base(1), Base("s"), Base(2.5)], lambda: [Child(3), Base(4), spilled(5)], lambda: [Slots(1), Slots([2])],
    lambda: ["ab", "", "c", "abc"], lambda: ["a\\U0001f40d", "\\u00e9", "b"], lambda: [[1, 2], [3.5, "x", None], []],
    lambda: [(1, 2), (), ("a", "b", "c")], lambda: [{1: 2, "a": 3}, {}, {0: 1}], lambda: [0, 1, -1, 2, None]]
def drive(f, pools, order, changes):
    for step, picks in enumerate(order):
        out = []
        for turn in range(45):
            values = [pools[p % len(pools)]() for p in picks]
            args = [v[(turn // (1 + 2 * i) + i) % len(v)] for i, v in enumerate(values)]
            try:
                r = f(*args)
                out.append(ascii(list(r) if hasattr(r, "send") else r))
            except Exception as error:
                tb = error.__traceback__.tb_next
                out.append(f"{type(error).__name__}: {error!a} line {tb.tb_lineno}")
        print(f.__name__, step, *dict.fromkeys(out), sep="\\n  ")
        if step == 4: exec(changes, globals())
`;

const CHANGES = [
  "SCALE = -SCALE",
  "PRIME = PRIME + 2",
  "Base.shared = 'changed'",
  "Child.get = lambda self, k=2: ('new', k)",
  "Base.both = property(lambda self: 'other')",
  "plain.__defaults__ = (0,)",
  "helper.__kwdefaults__ = {'k': 8}",
  "def plain(p, q=3): return q",
  "abs = lambda v: 17",
  "Base.__add__ = lambda self, other: 'replaced'",
  "Base.y = property(lambda self: 'y', lambda self, value: None)",
];

export function randomProgram(seed: number, functions: number) {
  let state = (seed * 2654435761 + 1) >>> 0;
  const below = (n: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % n;
  };
  const pick = <T>(items: T[]) => items[below(items.length)];
  const fill = (template: string, part: () => string) =>
    template.replace(/\$/g, part).replace(/@/g, () => pick(["a", "b", "c", "u", "v"]));

  const NUMERIC = [
    ...["+", "-", "*", "+", "*", "//", "%", "/", "&", "|", "^", "<", "==", ">=", "!="].map(
      (op) => `($ ${op} $)`,
    ),
    ...[
      "(-$)",
      "(~$)",
      "(not $)",
      "abs($)",
      "min($, $)",
      "max($, $)",
      "int($)",
      "float($)",
      "($ if $ else $)",
      "($ and $)",
    ],
    ...[
      "($ >> 3)",
      "($ >> 40)",
      "($ << 13)",
      "(1 << ($ & 63))",
      "($ >> ($ & 63))",
      "(@ ** 2)",
      "($ % 7)",
      "($ // 3)",
      "math.sqrt($)",
    ],
    ...[
      "(($ * $ + $) % PRIME)",
      "(($ * 16777619 ^ $) & M32)",
      "(($ * 6364136223846793005 + $) & M64)",
      "(($ - $ * $) & 255)",
    ],
    ...["($ < $ <= $)", "($ in (1, 2, 7))", "(u := $)", "plain($, $)"],
  ];
  const GENERAL = [
    ...[
      "@.x",
      "@.y",
      "@.shared",
      "@.both",
      "@.get()",
      "@.get(k=$)",
      "@.get($)",
      "@($)",
      "Base($).x",
      "Child($).get()",
      "Base.shared",
    ],
    ...[
      "@[0]",
      "@[-1]",
      "@[$]",
      "@[1:]",
      "@[:$]",
      "len($)",
      "($ + $)",
      "($ == $)",
      "($ in @)",
      "($, $)",
      "[$]",
      "(not $)",
      "(@ is None)",
    ],
    ...[
      "helper($)",
      "helper($, $, $, z=$)",
      "helper(q=$, p=$)",
      "plain($)",
      "isinstance($, Base)",
      "type($).__name__",
      "f'{@}|{@!r:>4}'",
    ],
    ...["($ if $ else $)", "($ or $)", "[i for i in @]", "@.upper()", "@.count($)", "{1: $}", "ord($)"],
  ];

  function definition(name: string, isNumeric: boolean) {
    const leaves = isNumeric
      ? ["@", "@", "@", "@", "1", "2", "-3", "0.5", "SCALE"]
      : ["@", "@", "@", "1", "'a'", "None"];
    const expression = (depth: number): string =>
      fill(depth === 0 ? pick(leaves) : pick(isNumeric ? NUMERIC : GENERAL), () => expression(below(depth)));
    const line = (template: string) => fill(template, () => expression(1 + below(2)));
    const isGenerator = below(5) === 0;
    const indented = (lines: string[]) => lines.map((text) => `    ${text}`);
    const block = (depth: number, inLoop: boolean): string[] =>
      indented(Array.from({ length: 1 + below(2) }, () => statement(depth, inLoop)).flat());

    function statement(depth: number, inLoop: boolean): string[] {
      const simple = [
        "@ = $",
        "@ = $",
        "log.append($)",
        "@, @ = $, $",
        isNumeric ? "@ += $" : pick(["@.x = 1", "@[0] = 2", "@, @ = @"]),
      ];
      simple.push(
        "d[a] = d.get(a, 0) + 1",
        "if b in d: d[b] += 1",
        "if c not in d: d[c] = d.pop(@, 1); c = @; d[c] = 2",
      );
      if (isGenerator) simple.push("yield $", "log.append(($, (yield @)))");
      if (depth === 0) return [line(pick(simple))];
      const inner = (loops = inLoop) => block(depth - 1, loops);
      return pick([
        () => [line(pick(simple))],
        () => [line("if $:"), ...inner(), "else:", ...inner()],
        () => [line(pick(["for @ in range(2):", "for @, @ in pairs(2):"])), ...inner(true)],
        () => [
          "try:",
          ...inner(),
          "except (TypeError, ArithmeticError, LookupError, AttributeError) as e:",
          "    log.append(str(e))",
        ],
        () => ["try:", ...inner(), "finally:", "    log.append(0)"],
        () => ["with Guard(log):", ...inner()],
        () => [line(inLoop ? pick(["if $: break", "if $: continue"]) : "if $: return log")],
      ])();
    }

    const ending = isGenerator ? "yield a, b, c, u, v, log" : "return a, b, c, u, v, log";
    const body = [
      ...indented(["u = a", "v = b", "d = dict.fromkeys('abcdefghij', 0)", "log = [d]"]),
      ...block(2, false),
      ...block(2, false),
      `    ${ending}`,
    ];
    const usual = `(${below(9)}, ${below(2) ? "0, 0" : `${below(9)}, ${below(9)}`})`.replace(
      /^\((\d), 0, 0/,
      "($1, $1, $1",
    );
    const order = Array.from({ length: 9 }, (_, step) =>
      step < 6 ? usual : `(${below(9)}, ${below(9)}, ${below(9)})`,
    );
    const pools = isNumeric ? "NUMBERS" : "OBJECTS";
    return [
      `def ${name}(a, b, c):`,
      ...body,
      `drive(${name}, ${pools}, [${order.join(", ")}], ${JSON.stringify(below(4) ? "" : pick(CHANGES))})`,
    ];
  }

  const definitions = Array.from({ length: functions }, (_, i) => definition(`f${i}`, i % 2 === 0));
  return `${PRELUDE}\n${definitions.flat().join("\n")}\n`;
}
