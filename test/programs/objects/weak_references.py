import gc
import weakref


class Node:
    pass


node = Node()
first = weakref.ref(node, lambda ref: print("first", ref()))
second = weakref.ref(node, lambda ref: print("second", ref()))
cache = weakref.WeakValueDictionary(key=node)
proxy = weakref.proxy(node)
print(weakref.ref(node) is weakref.ref(node), first == second, len(cache))
del node
print(len(cache), first == second)
try:
    proxy.anything
except ReferenceError as error:
    print(error)

ring = Node()
ring.next = ring
ref = weakref.ref(ring)
del ring
print("in a cycle:", ref().next is ref())
gc.collect()
print(ref())


def numbers():
    try:
        yield 1
        yield 2
    finally:
        print("closed")


for number in numbers():
    break
print("after the loop")
