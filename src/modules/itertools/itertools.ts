// `itertools` (Modules/itertoolsmodule.c).

import { defineModule } from "../../types/define/module.ts";
import { tools } from "./define.ts";
import { tee } from "./tee.ts";
import "./combinatoric.ts";
import "./combining.ts";
import "./grouping.ts";
import "./infinite.ts";
import "./selecting.ts";

defineModule("itertools", "Building blocks for iterators.", (m) => {
  m.types(...tools);
  m.function("tee(iterable, n: ssize = 2, /)", "n independent iterators over the same items.", tee);
});
