// What every run loads of the native modules: what start-up uses, what assigns a hook, and the types
// whose layouts other modules use.

import "../types/all.ts";
import "../vm/all.ts";
import "./builtins/builtins.ts";
import "./collections/deque.ts";
import "./collections/ordered-dict.ts";
import "./import/import.ts";
import "./native/load.ts";
import "./signal.ts";
import "./sys/build-variables.ts";
import "./sys/sys.ts";
import "./warnings.ts";
