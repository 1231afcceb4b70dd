// Loads the definition of every built-in type.

import "./list/list.ts";
import "./complex/complex.ts";
import "./float/float.ts";
import "./int/bool.ts";
import "./int/int.ts";
