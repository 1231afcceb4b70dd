import importlib
import importlib.util
import os
import pathlib
import sys
import traceback
import warnings
import zipfile

import json.decoder
import math

spec = json.decoder.__spec__
print(type(spec.loader).__name__, spec.parent, spec.origin == json.decoder.__file__, spec == importlib.util.find_spec("json.decoder"))
print(json.__path__ == json.__spec__.submodule_search_locations, json.__package__, type(__loader__).__name__)
print(sys.__spec__, [finder.__name__ for finder in sys.meta_path[-3:]], "os" in sys.stdlib_module_names)

sources = {
    "package/__init__.py": "__all__ = ['inner']",
    "package/inner.py": "from . import sibling\nfrom .sibling import value",
    "package/sibling.py": "value = 7",
    "package/escape.py": "from .. import anything",
    "space/part.py": "",
    "colorsys.py": "mine = True",
    "broken.py": "def fail():\n    1 / 0\nfail()",
    "circle_a.py": "import circle_b\nname = 1",
    "circle_b.py": "from circle_a import name",
}
for name, source in sources.items():
    pathlib.Path(name).parent.mkdir(exist_ok=True)
    pathlib.Path(name).write_text(source)
with zipfile.ZipFile("bundle.zip", "w") as bundle:
    bundle.writestr("zipped.py", "value = 'from a zip'")
sys.path[:0] = [os.getcwd(), "bundle.zip"]
sys.dont_write_bytecode = False

import colorsys
import space.part
import zipped
from package import *

print(inner.value, inner.__package__, colorsys.mine, type(space.__path__).__name__, zipped.value, os.path.exists(inner.__cached__))
del sys.modules["package.sibling"]
print(importlib.import_module(".sibling", "package").value)

sys.modules["blocked"] = None
for name in ("broken", "absent", "package.absent", "package.escape", "colorsys.part", "circle_a", "blocked"):
    try:
        __import__(name)
    except Exception as error:
        frames = [frame.name for frame in traceback.extract_tb(error.__traceback__)]
        print(type(error).__name__, str(error).replace(os.getcwd(), ""), frames, name in sys.modules)


class Spy:
    def find_spec(self, name, path, target=None):
        print("asked for", name)


sys.meta_path.insert(0, Spy())
import graphlib

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("default")
    for _ in range(2):
        warnings.warn("once here")
    warnings.warn(DeprecationWarning("an instance"))
    warnings.filterwarnings("error", "fatal")
    try:
        warnings.warn("fatal now")
    except UserWarning as error:
        print(repr(error), len(traceback.extract_tb(error.__traceback__)))
print([(str(each.message), each.category.__name__, each.filename == __file__) for each in caught])
