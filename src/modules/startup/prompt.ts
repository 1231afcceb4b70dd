// The interactive prompt.

import type { PyCode } from "../../core/code.ts";
import type { PyDict } from "../../core/dict.ts";
import { asException, ignoring, isError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { strText } from "../../protocols/text.ts";
import { evalCode } from "../../vm/eval.ts";
import { activeDialects } from "../compile/dialects.ts";
import { CompileFlag, compileSource } from "../compile/pipeline.ts";
import { renewAllowance } from "../lifetime/schedule.ts";
import { flushUnclosedFiles } from "../os/unclosed.ts";
import { reportUncaught } from "../sys/errors.ts";
import { requiredSysAttribute, runtime, sysAttribute, writeError } from "../sys/state.ts";
import { config } from "./config.ts";
import { flushStandardStreams } from "./lifecycle.ts";

export function showBanner(): void {
  if (config.quiet) return;
  writeError(`Python ${strText(requiredSysAttribute("version"))} on ${process.platform}\n`);
  if (!config.noSite) writeError('Type "help", "copyright", "credits" or "license" for more information.\n');
}

/** Undefined while the statement is incomplete. */
function tryCompile(compiler: Value, source: string): PyCode | undefined {
  try {
    const typed = source.replace(/\n$/, "");
    const code =
      activeDialects().length > 0
        ? compileInDialects(typed)
        : call(compiler, [str(typed), "<stdin>", "single"]);
    return code === None ? undefined : (code as PyCode);
  } catch (thrown) {
    // The frames of `codeop` are not the user's.
    throw Object.assign(asException(thrown), { traceback: undefined, context: undefined });
  }
}

/** Reads lines until they make a statement. Gives undefined at the end of the input. */
function readStatement(compiler: Value): PyCode | undefined {
  for (let source = ""; ;) {
    flushStandardStreams();
    writeError(
      ignoring(Exc.Exception, () => strText(sysAttribute(source === "" ? "ps1" : "ps2") ?? "")) ?? "",
    );
    flushStandardStreams();
    const stdin = sysAttribute("stdin");
    const line =
      stdin === undefined
        ? ""
        : (ignoring(Exc.ValueError, () => strText(callMethod(stdin, "readline"))) ?? "");
    if (line === "") {
      writeError("\n");
      return source === ""
        ? undefined
        : compileSource(source, "<stdin>", "single", { dialects: activeDialects() });
    }
    source += line;
    const code = tryCompile(compiler, source);
    if (code !== undefined) return code;
  }
}

export function startPrompt(globals: PyDict): void {
  if (!runtime.sys.has("ps1")) runtime.sys.set("ps1", ">>> ");
  if (!runtime.sys.has("ps2")) runtime.sys.set("ps2", "... ");
  const compiler = callMethod(hooks.importModule("codeop"), "CommandCompiler");
  for (;;) {
    try {
      const code = readStatement(compiler);
      if (code === undefined) return;
      renewAllowance();
      evalCode(code, globals, globals);
    } catch (thrown) {
      flushStandardStreams();
      const exit = isError(thrown, Exc.SystemExit) ? thrown : reportUncaught(asException(thrown));
      if (exit !== undefined) throw exit;
    }
    flushUnclosedFiles();
  }
}

/** `codeop` knows only plain Python. Like it, this gives None for a statement that may go on. */
function compileInDialects(typed: string): Value {
  const flags = CompileFlag.ALLOW_INCOMPLETE_INPUT | CompileFlag.DONT_IMPLY_DEDENT;
  const attempt = (source: string) => {
    try {
      return compileSource(source, "<stdin>", "single", { flags, dialects: activeDialects() });
    } catch (thrown) {
      if (isError(thrown, Exc.SyntaxError) && getAttr(thrown, "msg") === "incomplete input") return None;
      throw thrown;
    }
  };
  const code = attempt(typed.trim() === "" ? "pass" : typed);
  // This raises for `1 +`, which no further line could complete.
  if (code === None) attempt(`${typed}\n`);
  return code;
}
