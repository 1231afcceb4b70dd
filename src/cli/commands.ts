// The subcommands of `pyglass`. Anything else on its command line is for Python: see main.ts.

import { Command, InvalidArgumentError, Option } from "commander";
import { startKernel } from "../kernel/kernel.ts";
import { VmThread } from "../kernel/vm-thread.ts";
import { install } from "./install.ts";
import { lab } from "./lab.ts";
import { type RunFlags, runNotebooks } from "./run.ts";

const PYTHON_USAGE = `
As python does:
  pyglass [OPTIONS] [FILE | -c CODE | -m MODULE | -] [ARGS]
  "pyglass -h" lists the options.`;

function seconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds above zero.");
}

/** Commander has no options with two values, so each `-p NAME VALUE` is taken out before it looks. */
function extractParameters(args: string[]): Map<string, string> {
  const parameters = new Map<string, string>();
  const next = () => args.findIndex((arg) => arg === "-p" || arg === "--parameter");
  for (let at = next(); at >= 0; at = next()) {
    const [, name, value] = args.splice(at, 3);
    if (value === undefined) throw new Error("-p takes a NAME and a VALUE");
    if (!/^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name))
      throw new Error(`-p: "${name}" is not a Python name`);
    parameters.set(name, value);
  }
  return parameters;
}

async function main(args: string[]): Promise<void> {
  const parameters = args[0] === "run" ? extractParameters(args) : undefined;
  const program = new Command("pyglass")
    .description("Python 3.12 with every part open to view")
    .addHelpText("after", PYTHON_USAGE)
    .enablePositionalOptions();

  program
    .command("lab")
    .description("open JupyterLab with the kernel registered")
    .argument("[args...]", "passed on to JupyterLab")
    .allowUnknownOption()
    .passThroughOptions()
    .action(async (labArgs: string[]) => {
      process.exitCode = await lab(labArgs);
    });

  program
    .command("run")
    .description("execute notebooks and save their outputs")
    .argument("<notebooks...>")
    .option("-o, --output <file>", "save here instead of in place")
    .option("--allow-errors", "go on after a cell raises")
    .option("--timeout <seconds>", "fail a cell that takes longer", seconds)
    .option("-p, --parameter <name> <value>", 'assign a variable after the cell tagged "parameters"')
    .option("--print", "print cells and outputs instead of saving in place")
    .action(async (paths: string[], flags: RunFlags) => {
      process.exitCode = await runNotebooks(paths, { ...flags, parameters });
    });

  program
    .command("show")
    .description("print a view of a file's source")
    .argument("<view>", "tokens, ast, symtable, cfg, dis or pipeline")
    .argument("<file>", "a Python file, or - for standard input")
    .argument("[options...]", "the view's own options, such as --limit N; or --html")
    .option("--dialect <names>", "read the file in these dialects")
    .allowUnknownOption()
    .action((view: string, file: string, options: string[], { dialect }: { dialect?: string }) => {
      const python = [
        ...(dialect ? ["--dialect", dialect] : []),
        "-P",
        "-c",
        "import pyglass; pyglass._show()",
      ];
      new VmThread({ kind: "python", args: [...python, view, file, ...options] });
    });

  program
    .command("install")
    .description("register the kernel with Jupyter")
    .addOption(new Option("--user", "for this user (the default)").conflicts(["sysPrefix", "prefix"]))
    .addOption(new Option("--sys-prefix", "in the active Python environment").conflicts("prefix"))
    .option("--prefix <dir>", "in DIR/share/jupyter")
    .action(install);

  program
    .command("kernel")
    .description("serve as a Jupyter kernel; Jupyter runs this")
    .requiredOption("-f, --connection-file <file>", "where to listen and how to sign")
    // Front ends append options meant for ipykernel.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(({ connectionFile }: { connectionFile: string }) => startKernel(connectionFile));

  await program.parseAsync(args, { from: "user" });
}

main(process.argv.slice(2)).catch((error: Error) => {
  console.error(`pyglass: ${error.message}`);
  process.exit(1);
});
