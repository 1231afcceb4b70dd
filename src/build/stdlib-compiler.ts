// Compiles one file of the standard library. Its bundle holds everything that the result depends on.

import "../types/all.ts";
import { compileTree } from "../compiler/compile.ts";
import { packModule } from "../modules/library-code.ts";
import { SourceError } from "../syntax/errors.ts";
import { parse } from "../syntax/parse.ts";
import { decodeSource } from "../syntax/source.ts";
import { codeFromUnit } from "../types/code/constants.ts";
import { CONSTANT_OPERATIONS } from "../types/code/folding.ts";

export function compileLibraryFile(filename: string, source: Uint8Array): Uint8Array {
  try {
    const text = decodeSource(source, (bytes, encoding) => new TextDecoder(encoding).decode(bytes));
    const unit = compileTree(parse(text), {
      filename,
      futureFlags: 0,
      optimize: 0,
      allowTopLevelAwait: false,
      operations: CONSTANT_OPERATIONS,
      warn: () => true,
    });
    return packModule(codeFromUnit(unit));
  } catch (thrown) {
    if (thrown instanceof SourceError)
      throw new Error(`${filename}:${thrown.position?.lineno}: ${thrown.message}`);
    throw thrown;
  }
}
