"""deque and OrderedDict against plain lists, then itertools, functools and operator."""
import operator
import random
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from functools import lru_cache, partial, reduce
from itertools import accumulate, batched, chain, combinations, combinations_with_replacement, compress
from itertools import count, cycle, dropwhile, groupby, islice, pairwise, permutations, product, repeat
from itertools import starmap, takewhile, tee, zip_longest

rng = random.Random(3)
d, model, sizes = deque(), [], 0
for step in range(600):
    n = rng.randrange(-70, 70)
    match rng.randrange(6):
        case 0:
            d.extendleft(range(n))
            model[:0] = reversed(range(n))
        case 1:
            d.insert(n, step)
            model.insert(n, step)
        case 2 if model:
            d.rotate(n)
            model = model[-n % len(model) :] + model[: -n % len(model)]
        case 3 if model:
            del d[n % len(d)], model[n % len(model)]
        case 4:
            assert all(d.popleft() == model.pop(0) for _ in range(min(n, len(d))))
        case _:
            assert all(d.pop() == model.pop() for _ in range(min(n, len(d))))
    assert list(d) == model
    sizes = hash((sizes, d.__sizeof__()))
print(sizes, deque("abc", 4) * 2, deque([1]) < deque([1, 0]))

ordered, model = OrderedDict(), []
for step in range(900):
    key = rng.choice([str, int])(rng.randrange(20)) if step > 400 else str(rng.randrange(20))
    last = rng.random() < 0.5
    if key not in ordered:
        ordered[key] = step
        model.append(key)
    elif step % 3:
        ordered.move_to_end(key, last)
        model.remove(key)
        model.insert(len(model) * last, key)
    else:
        assert ordered.popitem(last)[0] == model.pop(-last)
    assert list(ordered) == model == [k for k, _ in reversed(ordered.items())][::-1]
print(OrderedDict(a=1, b=2) | {"c": 3}, OrderedDict(a=1, b=2) == OrderedDict(b=2, a=1))

ordered |= [("x", 1)]
print(ordered.popitem())

groups = defaultdict(list, a=[1])
groups["b"].append(2)
print(groups, Counter("abracadabra").most_common(2), namedtuple("Point", "x y")(1, 2)._replace(y=3).y)

a, b = tee(range(200))
for tool in (
    accumulate([1, 2, 3], operator.mul, initial=2),
    batched("abcde", 2),
    chain.from_iterable(["ab", "", "c"]),
    combinations("abcd", 3),
    combinations_with_replacement("ab", 2),
    compress("abc", cycle([1, 0])),
    dropwhile(str.islower, "aBc"),
    ((k, list(g)) for k, g in groupby("aAbc", str.lower)),
    islice(count(2**53 - 2), 1, 6, 2),
    pairwise("abc"),
    permutations(range(4), 2),
    product("ab", repeat=2),
    starmap(pow, zip(count(0.5), repeat(2, 2))),
    takewhile(str.islower, "aBc"),
    zip_longest("a", "bc", fillvalue=0),
    [sum(a), sum(b)],
):
    print(*tool)


@lru_cache(maxsize=3)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n=n - 2)


print(fibonacci(15), fibonacci.cache_info(), reduce(operator.sub, [9, 2, 3]))
print(partial(partial(max, 1, key=abs), -5), partial(int, base=2)("11", base=3))
getters = operator.itemgetter(1, 0), operator.attrgetter("__class__.__name__"), operator.methodcaller("split", sep="b")
print(getters, [get("abc") for get in getters])
