# This program names nothing that would make importlib be installed before it runs.
import collections.abc
import os.path
import sys
from json import decoder, scanner

print(decoder.JSONDecoder().decode("[1]"), scanner.__name__, os.path.basename("a/b"))


def hidden(*words):
    return "_".join(words)


for module in (collections.abc, decoder, collections):
    spec = getattr(module, hidden("", "", "spec", "", ""))
    print(spec.name, spec.parent, spec.submodule_search_locations is None, spec._initializing)
print(len(getattr(sys, hidden("meta", "path"))) >= 3)

# Nothing has used this type yet.
match sys.hash_info:
    case [width, *_]:
        print(width)
