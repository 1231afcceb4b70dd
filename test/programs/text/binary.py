"""bytes, bytearray and memoryview."""


def show(action):
    try:
        print(action())
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


data = b" Caf\xe9\x1c au\tlait\r\n"
print(data.split(), data.upper(), data.title(), data.strip(), data.splitlines(), data.isascii(), data[::-3])
print(data.find(0xE9), data.rfind(b"a", 0, -6), data.count(b"a"), b"au" in data, data.translate(None, b"a "))
print((b"x" * 500 + b"ab").find(b"ab", 3), bytes(3), bytes([1, 2]), bytes("é", "utf-8"), b",".join([b"a", bytearray(b"b")]))
print(bytes.fromhex("01 ff"), b"\x01\x02\x03".hex(":", 2), bytearray(b"'"), b"a" < bytearray(b"b"))

queue = bytearray()
sizes = []
for byte in range(20):
    queue.append(byte)
    sizes.append(queue.__alloc__())
print(sizes)
del queue[:15]
queue[1:2] = b"abc"
queue += b"!" * 2
del queue[::3]
queue.insert(0, 255)
print(queue, queue.pop(1), queue * 2)

with memoryview(queue) as view:
    view[1:3] = b"xy"
    print(queue, view[::-2].tolist(), view[1:3] == b"xy")
    show(lambda: queue.append(0))
queue.append(0)
show(lambda: view[0])

# A view that nothing refers to no longer holds its owner.
print(memoryview(queue)[:2].tobytes())
queue.clear()

grid = memoryview(bytearray(range(12))).cast("H", (2, 3))
grid[1, 2] = 65535
print(grid.tolist(), grid.strides, grid.nbytes, grid.tobytes("F").hex(), hash(memoryview(b"ab")) == hash(b"ab"))
show(lambda: grid.__setitem__((0, 0), -1))
show(lambda: grid.cast("i"))
show(lambda: memoryview(b"a").__setitem__(0, 1))
show(lambda: bytes([256]))
show(lambda: bytes("text"))
show(lambda: b"a" + "b")
show(lambda: bytes.fromhex("0g"))
