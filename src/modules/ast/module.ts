// `_ast`: the node classes behind the `ast` module.

import { defineModule } from "../../types/define/module.ts";
import { CompileFlag } from "../compile/pipeline.ts";
import { astClasses, astType } from "./classes.ts";

defineModule("_ast", "The classes of the abstract syntax tree.", (m) => {
  m.attributes({
    PyCF_ALLOW_TOP_LEVEL_AWAIT: CompileFlag.ALLOW_TOP_LEVEL_AWAIT,
    PyCF_ONLY_AST: CompileFlag.ONLY_AST,
    PyCF_TYPE_COMMENTS: CompileFlag.TYPE_COMMENTS,
  });
  m.types(astType, ...astClasses().values());
});
