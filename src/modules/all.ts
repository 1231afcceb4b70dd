// Loads the definition of every native module.

import "../types/all.ts";
