// The views of objects. They read the objects' own fields, so they change nothing and run no Python code.

import { layoutRenderer } from "../../display/layout/layout.tsx";
import { layoutFacts } from "../../inspect/layout/layout.ts";
import { defineView } from "./registry.ts";

defineView({
  name: "layout",
  doc: "%layout EXPRESSION [--limit N]\n\nShow the C struct that CPython would hold for an object: offsets, sizes and values.",
  renderer: layoutRenderer,
  limit: 32,
  followsCells: true,
  ofObjects: ([subject], { limit }) => layoutFacts(subject, limit),
});
