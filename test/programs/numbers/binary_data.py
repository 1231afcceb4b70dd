"""struct and array."""
import pickle
import struct
from array import array


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as error:
        print(source, "raises", type(error).__name__, error)


for order in "@<>":
    record = struct.Struct(order + "b?h 2x iqQ efd c 3s 4p")
    data = record.pack(-1, [0], 300, -70000, -(2**53), 2**64 - 1, 1.1, 1.1, 1.1, b"c", b"long", b"p")
    print(record.size, data.hex(), record.unpack(data))

for source in """
list(struct.iter_unpack(">H", b"abcd")), struct.unpack_from("<40h", bytes(range(90)), -82)[-1]
struct.pack("B", 256)
struct.pack("<e", 65520)
struct.pack("i", 1.0)
struct.pack("2i", 1)
struct.unpack_from("i", b"abcde", 2)
struct.calcsize("3")
array("b", [128])
array("i", b"abc")
array("u", "h\\xe9\\U0001f40d") * 2, array("f", [0.1]), array("Q", [2 ** 63]) > array("b", [1])
""".strip().splitlines():
    show(source)

numbers = array("h", range(12))
del numbers[::5]
numbers[1:3] = array("h", [-1, -2, -3])
numbers[::-4] = numbers[:3]
numbers += numbers
numbers.insert(-1, numbers.pop(0))
numbers.reverse()
print(numbers, numbers.index(-2), pickle.loads(pickle.dumps(numbers)) == numbers)
with memoryview(numbers) as view:
    struct.pack_into(">h", numbers, 0, 1)
    print(view[0])
    show("numbers.append(1)")

for code, number in ("b", 200), ("b", -(2**15) - 1), ("H", 2**16), ("H", 2**31):
    try:
        array(code, [number])
    except OverflowError as error:
        print(error)
