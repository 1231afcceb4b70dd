// Loads the definition of every built-in type.

import "./list/list.ts";
