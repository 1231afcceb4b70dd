"""Pickles are CPython's byte for byte, and damaged ones raise errors."""
import collections
import io
import pickle


class Point:
    class Inner:
        __slots__ = ("z",)

    def __init__(self):
        self.x = [self]


def digest(data):
    return int.from_bytes(data) % (2**61 - 1), len(data)


cycle = ([],)
cycle[0].append(cycle)
values = [None, True, -1, 255, 65536, -(2**31) - 1, -(2**63), 2**2048, 1.5, "é\n🐍\ud800", b"", b"\xff"]
values += [bytearray(b"ab"), (), (1, 2, 3, 4), {1: 2}, {3}, frozenset([4]), list(range(2001)), Point]
values += [collections.OrderedDict(a=1), "long" * 20_000, dict.fromkeys(range(1000))]
for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
    data = pickle.dumps(values, protocol)
    file = io.BytesIO()
    pickle.dump(values, file, protocol)
    pickle.dump((cycle, Point()), file, protocol)
    assert file.getvalue().startswith(data)
    file.seek(0)
    assert pickle.loads(data) == pickle.load(file) == values
    again, point = pickle.load(file)
    print(digest(data), again[0][0] is again, point.x[0] is point)

inner = Point.Inner()
inner.z = 5
print(pickle.loads(pickle.dumps(inner, 2)).z)
buffers = []
data = pickle.dumps(pickle.PickleBuffer(b"ab"), 5, buffer_callback=buffers.append)
print(data, bytes(pickle.loads(data, buffers=buffers)))
for damaged in (b"", b"K", b"0.", b"(a", b"\xff", b"h\x01.", b"\x80\x09", b"cbuiltins\nnothing\n."):
    try:
        pickle.loads(damaged)
    except Exception as error:
        print(repr(error))
