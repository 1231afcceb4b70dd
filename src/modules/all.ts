// Loads the definition of every native module.

import "../types/all.ts";
import "../vm/all.ts";
import "./math/cmath.ts";
import "./math/math.ts";
import "./math/statistics.ts";
import "./random/random.ts";
import "./marshal/module.ts";
import "./opcode.ts";
import "./ast/module.ts";
import "./array/array.ts";
import "./datetime/datetime.ts";
import "./decimal/decimal.ts";
import "./struct/struct.ts";
import "./tokenize.ts";
import "./bisect.ts";
import "./collections/collections.ts";
import "./functools/functools.ts";
import "./heapq.ts";
import "./itertools/itertools.ts";
import "./operator/operator.ts";
import "./sre/sre.ts";
import "./symtable.ts";
import "./pickle/pickle.ts";
import "./queue.ts";
