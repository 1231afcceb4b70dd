// Loads the VM and the types that it defines.

import "./eval.ts";
import "./frame-type.ts";
import "./generators/async-generator.ts";
import "./generators/generator.ts";
