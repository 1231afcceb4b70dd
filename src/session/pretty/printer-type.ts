// The methods that a `_repr_pretty_` calls on its printer.

import { PyObject } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { staticType } from "../../core/type.ts";
import { defineType } from "../../types/define/type.ts";
import type { Layout } from "./layout.ts";
import { prettyPrinterType } from "./printer.ts";

class GroupContext extends PyObject {
  constructor(
    readonly layout: Layout,
    readonly indent: number,
    readonly opener: string,
    readonly closer: string,
  ) {
    super();
  }
}

defineType(staticType("IPython.lib.pretty.Group", GroupContext), (t) => {
  t.method("__enter__()", "Open the group.", (self) => self.layout.begin(self.indent, self.opener));
  t.method("__exit__(*exception)", "Close the group.", (self) => {
    self.layout.end(self.closer);
    return None;
  });
});

defineType(prettyPrinterType, (t) => {
  t.method("pretty(object)", "Add an object.", (self, object) => self.pretty(object));
  t.method("text(text: str)", "Add text.", (self, text) => self.text(text));
  t.method("breakable(sep: str = ' ')", "Add a place where the line may break.", (self, separator) =>
    self.layout.breakable(separator),
  );
  t.method("break_()", "Start a new line.", (self) => self.layout.newline());
  t.method("begin_group(indent: int = 0, open: str = '')", "Open a group.", (self, indent, opener) =>
    self.layout.begin(indent, opener),
  );
  t.method("end_group(dedent: int = 0, close: str = '')", "Close a group.", (self, _dedent, closer) =>
    self.layout.end(closer),
  );
  t.method(
    "group(indent: int = 0, open: str = '', close: str = '')",
    "A group, for a with statement.",
    (self, indent, opener, closer) => new GroupContext(self.layout, indent, opener, closer),
  );
  t.method(
    "indent(indent: int)",
    "An indented group, for a with statement.",
    (self, indent) => new GroupContext(self.layout, indent, "", ""),
  );
});
