import gc


class Note:
    def __init__(self, name, child=None):
        self.name, self.child = name, child

    def __del__(self):
        print("freed", self.name)


parent = Note("parent", [Note("child")])
del parent
print("a parent goes before its child")

ring = Note("ring")
ring.child = {"back": ring}
del ring
print("a cycle waits")
gc.collect()


class Phoenix(Note):
    def __del__(self):
        global risen
        risen = self


bird = Phoenix("bird", Note("egg"))
address = id(bird)
del bird
print(id(risen) == address, risen.child.name, gc.is_finalized(risen), gc.is_finalized(risen.child))
del risen


def held_by_a_local():
    local = Note("local")
    gc.collect()
    print("still", local.name)


held_by_a_local()
survivor = Note("at exit")


class Table(dict):
    def __del__(self):
        print("a dict subclass goes with its items:", self)


Table(k=1)
gc.collect()
