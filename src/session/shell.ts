// The long-lived namespace in which cells run (IPython's InteractiveShell).

import type { PyDict } from "../core/dict.ts";
import { asException, ignoring } from "../core/errors.ts";
import { Exc, type PyException } from "../core/exception.ts";
import { currentGlobals } from "../core/frame.ts";
import { hooks } from "../core/hooks.ts";
import { PyList } from "../core/list.ts";
import type { PyModule } from "../core/module.ts";
import type { Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { isStr, str, textValue } from "../core/str.ts";
import { renewAllowance } from "../modules/lifetime/schedule.ts";
import { callMethod } from "../protocols/attribute.ts";
import { CellCompiler } from "./cell/compiler.ts";
import { runCode } from "./cell/run-code.ts";
import { rememberCell, rememberSnippet } from "./cell/sources.ts";
import { endsWithSemicolon, parseCellMagic, tidyCell, transformCell } from "./cell/transform.ts";
import { publish } from "./frontend.ts";
import { History } from "./history.ts";
import { magics } from "./magics/registry.ts";
import { callIn } from "./python.ts";
import { bundleOf, displaysItself } from "./rich-output.ts";
import type { JsonObject } from "./thread/protocol.ts";

/** Something that takes part in every cell, as %autoview and %autoreload do. */
export interface CellObserver {
  /** `python` has compiled, and is about to run. Not called for a cell magic. */
  beforeRun?(python: string): void;
  afterResult?(value: Value): void;
  /** These come before and after all else, even if the cell fails. */
  beforeCell?(): void;
  afterCell?(): void;
}

export interface CellOptions {
  /** Show no result. */
  silent: boolean;
  storeHistory: boolean;
}

export interface Scope {
  globals: PyDict;
  locals: Value;
}

/** The session's shell. A script has none. */
export let activeShell: Shell | undefined;

export class Shell {
  readonly globals: PyDict;
  readonly history: History;
  /** `_dh`: the first folder, and each that %cd went to. */
  readonly visitedFolders = new PyList([]);
  readonly compiler = new CellCompiler();
  readonly observers = new Set<CellObserver>();
  /** The number of the running cell, or else of the last one that was stored. */
  count = 0;
  allowsInput = false;
  /** Whether pdb opens when a cell fails. */
  debugsErrors = false;
  /** What the running cell asks of the front end, such as showing help. It goes in the reply. */
  payloads: JsonObject[] = [];
  /** Which expression statements show their values: "last_expr", "all" or "none". */
  interactivity = (): string => "last_expr";
  private hidesResult = false;
  /** The variables that are the session's own, until a cell binds them to something else. */
  private readonly provided = new Map<string, Value>();

  constructor(readonly module: PyModule) {
    this.globals = module.dict;
    this.history = new History(this.globals);
    this.history.install();
    activeShell = this;
  }

  provide(name: string, value: Value): void {
    this.provided.set(name, value);
    this.globals.set(name, value);
  }

  /** Returns the exception that stopped the cell, if one did. */
  runCell(cell: string, { silent, storeHistory }: CellOptions): PyException | undefined {
    try {
      if (!silent) for (const observer of this.observers) observer.beforeCell?.();
      const python = transformCell(this.withMagicSign(cell));
      const text = tidyCell(cell);
      const filename = storeHistory ? rememberCell(this.count, text) : rememberSnippet("input", text);
      if (storeHistory) this.history.addInput(this.count, cell.trimEnd(), python);
      const shown = silent ? "none" : this.interactivity();
      const parts = this.compiler.compile(python, filename, shown === "all");

      this.hidesResult = shown === "none" || endsWithSemicolon(cell);
      if (!silent && this.observers.size > 0 && !parseCellMagic(text)) {
        for (const observer of this.observers) observer.beforeRun?.(python);
      }
      renewAllowance();
      for (const code of parts) this.showResult(runCode(code, this.globals, this.globals));
      hooks.endStatement();
      return undefined;
    } catch (thrown) {
      return asException(thrown);
    } finally {
      for (const observer of this.observers) observer.afterCell?.();
    }
  }

  /** Has the front end show text beside the cell's output. JupyterLab shows only a cell's first page. */
  page(text: string): void {
    const earlier = this.payloads.find(({ source }) => source === "page")?.data as JsonObject | undefined;
    if (earlier) earlier["text/plain"] += `\n\n${text}`;
    else this.payloads.push({ source: "page", data: { "text/plain": text }, start: 0 });
  }

  /** `sys.displayhook`. */
  showResult(value: Value): void {
    if (value === None || this.hidesResult) return;
    const bundle = displaysItself(value) ? undefined : bundleOf(value);
    this.history.addResult(this.count, value, String(bundle?.data["text/plain"] ?? ""));
    if (bundle) publish({ type: "execute_result", content: { ...bundle, execution_count: this.count } });
    for (const observer of this.observers) observer.afterResult?.(value);
  }

  /**
   * Compiles code for a magic. The function returned runs it where the magic was called, and gives the
   * value of its last statement if that is an expression. `label` names the code in tracebacks.
   */
  prepare(source: string, label: string): () => Value {
    const filename = rememberSnippet(label, tidyCell(source));
    const parts = this.compiler.compile(transformCell(source), filename, false);
    const { globals, locals } = this.scope();
    return () => parts.reduce<Value>((_, code) => runCode(code, globals, locals), None);
  }

  execute(source: string, label: string): Value {
    return this.prepare(source, label)();
  }

  /** The value of an expression, where the magic was called. */
  evaluate(expression: string): Value {
    const { globals, locals } = this.scope();
    return callIn("builtins", "eval", [str(expression.trim()), globals, locals]);
  }

  /** The variables of the Python code that is running, which may be a function that a cell defined. */
  scope(): Scope {
    const { globals } = this;
    const locals =
      currentGlobals() === globals ? ignoring(Exc.Exception, () => callIn("builtins", "locals")) : undefined;
    return { globals, locals: locals ?? globals };
  }

  /** The scope as one dict. */
  visibleNames(): Value {
    const { globals, locals } = this.scope();
    if (locals === globals) return globals;
    const merged = callMethod(globals, "copy");
    callMethod(merged, "update", [locals]);
    return merged;
  }

  /** The public names that cells have bound, in order. */
  userVariables(): [name: string, value: Value][] {
    const { inputs, results } = this.history;
    return this.globals
      .entries()
      .flatMap(([key, value]): [string, Value][] => (isStr(key) ? [[textValue(key), value]] : []))
      .filter(
        ([name, value]) =>
          !name.startsWith("_") && value !== inputs && value !== results && value !== this.provided.get(name),
      )
      .sort(([a], [b]) => (a < b ? -1 : 1));
  }

  /** Deletes the variables and the stored results. */
  reset(): void {
    for (const [key] of this.globals.entries()) {
      if (typeof key !== "string" || !/^__\w+__$/.test(key)) this.globals.delete(key);
    }
    this.history.install();
    for (const [name, value] of this.provided) this.globals.set(name, value);
  }

  /** Turns a cell such as `cd data` into `%cd data`, unless `cd` is a variable, and `exit` into a call. */
  private withMagicSign(cell: string): string {
    const name = /^(\w+)(?: +[^\s=,].*)?\s*$/.exec(cell)?.[1];
    if (
      (name === "exit" || name === "quit") &&
      cell.trim() === name &&
      this.globals.get(name) === this.provided.get(name)
    )
      return `${name}()`;
    const isMagic =
      name !== undefined && magics.get(name)?.bare && !this.globals.has(name) && !hooks.builtins.has(name);
    return isMagic ? `%${cell}` : cell;
  }
}
