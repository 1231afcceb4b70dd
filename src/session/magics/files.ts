// Magics about files, folders and the environment.

import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { dictFrom, type PyDict } from "../../core/dict.ts";
import { ignoring, isError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { contains, getItem, setItem, tryGetItem } from "../../protocols/sequence.ts";
import { strText } from "../../protocols/text.ts";
import { callIn, listOfTexts, moduleAttribute, setModuleAttribute, textsOf, write } from "../python.ts";
import type { Shell } from "../shell.ts";
import { defineMagic, parseOptions, splitWords, usageError } from "./registry.ts";

const expandHome = (path: string) => path.replace(/^~(?=$|[/\\])/, () => homedir());
const currentFolder = () => callIn("os", "getcwd");
const isFile = (path: string) => isTrue(callIn("os.path", "isfile", [str(path)]));

defineMagic("pwd", { doc: "%pwd\n\nReturn the current folder.", bare: true, line: currentFolder });

let previousFolder: Value | undefined;

defineMagic("cd", {
  doc: "%cd [-q] [FOLDER | -]\n\nChange the current folder. - goes back, and -q prints nothing.",
  expands: true,
  bare: true,
  line(line, shell) {
    const { values, positionals } = parseOptions(line, { quiet: { type: "boolean", short: "q" } });
    const folder = positionals.join(" ") || "~";
    const target = folder === "-" ? previousFolder : str(expandHome(folder));
    if (target === undefined) throw usageError("%cd -: there is no previous folder.");
    // The current folder may have been deleted.
    const from = ignoring(Exc.OSError, currentFolder);
    callIn("os", "chdir", [target]);
    previousFolder = from;
    shell.visitedFolders.append(currentFolder());
    if (!values.quiet) write(`${strText(currentFolder())}\n`);
  },
});

const SECRET = /key|token|secret|password/i;

defineMagic("env", {
  doc: "%env [NAME [=] [VALUE]]\n\nList the environment variables, or get or set one. The list hides secrets.",
  aliases: ["set_env"],
  expands: true,
  bare: true,
  line(line) {
    const environ = moduleAttribute("os", "environ");
    if (line === "") {
      const shown = (name: string) => (SECRET.test(name) ? "<hidden>" : getItem(environ, str(name)));
      return dictFrom(textsOf(environ).map((name) => [str(name), shown(name)]));
    }
    const [, name, value] = /^([^\s=]*)(?:(?:\s*=\s*|\s+)(.*))?$/s.exec(line) ?? [];
    if (value !== undefined) {
      setItem(environ, str(name), str(value));
      return write(`env: ${name}=${value}\n`);
    }
    const found = tryGetItem(environ, str(name));
    if (found === undefined) throw usageError(`Environment does not have key: ${name}`);
    return found;
  },
});

defineMagic("writefile", {
  doc: "%%writefile [-a] FILE\n\nWrite the rest of the cell to a file. -a appends.",
  aliases: ["file"],
  expands: true,
  cell(line, body) {
    const { values, positionals } = parseOptions(line, { append: { type: "boolean", short: "a" } });
    if (positionals.length !== 1) throw usageError("%%writefile takes one file name.");
    const path = expandHome(positionals[0]);
    const verb = !isFile(path) ? "Writing" : values.append ? "Appending to" : "Overwriting";
    const file = callIn("io", "open", [str(path), values.append ? "a" : "w"], { encoding: "utf-8" });
    try {
      callMethod(file, "write", [str(body)]);
    } finally {
      callMethod(file, "close");
    }
    write(`${verb} ${path}\n`);
  },
});

/** Runs `action` with `sys.argv` and `sys.path` as a script in `folder` expects them. */
function asScript(argv: string[], folder: string | undefined, action: () => void): void {
  const ownArgv = moduleAttribute("sys", "argv");
  const path = moduleAttribute("sys", "path");
  setModuleAttribute("sys", "argv", listOfTexts(argv));
  if (folder !== undefined) callMethod(path, "insert", [0, str(folder)]);
  try {
    action();
  } catch (thrown) {
    if (!isError(thrown, Exc.SystemExit) || isTrue(getAttr(thrown, "code"))) throw thrown;
  } finally {
    setModuleAttribute("sys", "argv", ownArgv);
    if (folder !== undefined && contains(path, str(folder))) callMethod(path, "remove", [str(folder)]);
  }
}

function adoptVariables(shell: Shell, globals: PyDict): void {
  for (const [name, value] of globals.entries()) {
    if (!/^__\w+__$/.test(strText(name))) shell.globals.set(name, value);
  }
}

function readBytes(path: string): Value {
  const file = callIn("io", "open", [str(path), "rb"]);
  try {
    return callMethod(file, "read");
  } finally {
    callMethod(file, "close");
  }
}

/** The text of a Python file, whose name may leave out ".py". */
function readSource(line: string): string {
  return strText(
    callIn("importlib.util", "decode_source", [readBytes(findScript(splitWords(line).join(" ")))]),
  );
}

function findScript(name: string): string {
  return [name, `${name}.py`].map(expandHome).find(isFile) ?? name;
}

defineMagic("load", {
  doc: "%load FILE\n\nReplace the cell with the text of a file.",
  expands: true,
  line: (line, shell) =>
    void shell.payloads.push({
      source: "set_next_input",
      text: `# %load ${line}\n${readSource(line)}`,
      replace: true,
    }),
});

defineMagic("pycat", {
  doc: "%pycat FILE\n\nShow a Python file in the pager.",
  expands: true,
  line: (line, shell) => shell.page(readSource(line)),
});

function runNotebook(path: string, shell: Shell): void {
  const { cells } = JSON.parse(strText(callMethod(readBytes(path), "decode", ["utf-8-sig"])));
  for (const { cell_type, source } of cells as { cell_type: string; source: string | string[] }[]) {
    if (cell_type === "code") shell.execute([source].flat().join(""), "notebook cell");
  }
}

function runFile(path: string, argv: string[], inPlace: boolean, shell: Shell): void {
  const code = callIn("builtins", "compile", [readBytes(path), str(resolve(path)), "exec"], {
    dont_inherit: true,
  });
  const main = inPlace ? shell.module : callIn("types", "ModuleType", ["__main__"]);
  const globals = getAttr(main, "__dict__") as PyDict;
  const modules = moduleAttribute("sys", "modules");
  globals.set("__file__", str(resolve(path)));
  setItem(modules, "__main__", main);
  try {
    asScript(argv, dirname(resolve(path)), () => callIn("builtins", "exec", [code, globals]));
  } finally {
    setItem(modules, "__main__", shell.module);
    if (inPlace) globals.delete("__file__");
    else adoptVariables(shell, globals);
  }
}

defineMagic("run", {
  doc: `%run [-i] FILE [ARGS]
%run -m MODULE [ARGS]

Run a script or a notebook, and keep its variables. With -i a script also sees yours.`,
  expands: true,
  bare: true,
  line(line, shell) {
    const words = splitWords(line);
    const option = words[0]?.startsWith("-") ? words.shift() : undefined;
    if (words.length === 0 || ![undefined, "-i", "-m"].includes(option)) {
      throw usageError("%run takes [-i] FILE [ARGS], or -m MODULE [ARGS].");
    }
    if (option === "-m") {
      return asScript(words, undefined, () => {
        const globals = callIn("runpy", "run_module", [str(words[0]), None, "__main__", true]);
        adoptVariables(shell, globals as PyDict);
      });
    }
    const path = findScript(words[0]);
    if (path.endsWith(".ipynb")) runNotebook(path, shell);
    else runFile(path, words, option === "-i", shell);
  },
});
