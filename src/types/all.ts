// Loads the definition of every built-in type.

import "./dict/dict.ts";
import "./iterators/adapters.ts";
import "./iterators/sources.ts";
import "./list/list.ts";
import "./code/code.ts";
import "./complex/complex.ts";
import "./float/float.ts";
import "./int/bool.ts";
import "./int/int.ts";
import "./list/sort.ts";
import "./range/range.ts";
import "./set/set.ts";
import "./slice.ts";
import "./tuple/tuple.ts";
import "./bytes/bytearray.ts";
import "./bytes/bytes.ts";
import "./bytes/methods.ts";
import "./memoryview/memoryview.ts";
import "./str/methods.ts";
import "./str/str.ts";
