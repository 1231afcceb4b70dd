// `pyglass lab`: opens JupyterLab with the kernel registered, leaving the user's own set-up untouched.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, join } from "node:path";
import { pyglassHome } from "../modules/startup/home.ts";
import { writeKernelspec } from "./install.ts";
import { provideJupyterLab } from "./jupyter-setup.ts";
import { TOUR } from "./locations.ts";
import { runNotebooks } from "./run.ts";

/** Returns the exit status. */
export async function lab(args: string[]): Promise<number> {
  const jupyter = provideJupyterLab();
  if ("reason" in jupyter) {
    console.error(`${jupyter.reason}\nHere is the tour notebook, run by Pyglass itself.\n`);
    return runNotebooks([TOUR], { print: true });
  }

  const data = join(pyglassHome(), "share", "jupyter");
  writeKernelspec(data);
  const JUPYTER_PATH = [data, process.env.JUPYTER_PATH].filter(Boolean).join(delimiter);
  const defaults = defaultArguments().filter(
    (flag) => !args.some((arg) => optionName(arg) === optionName(flag)),
  );
  const [program, ...subcommand] = jupyter.command;
  const server = spawn(program, [...subcommand, ...defaults, ...args], {
    stdio: "inherit",
    env: { ...process.env, JUPYTER_PATH },
  });
  // A terminal sends Ctrl-C to the server too, which then asks whether to stop.
  process.on("SIGINT", () => process.stdin.isTTY || server.kill("SIGTERM"));
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => server.kill("SIGTERM"));
  const [status] = await once(server, "exit");
  return status ?? 1;
}

function optionName(arg: string): string {
  return arg.split("=")[0];
}

function defaultArguments(): string[] {
  const { DISPLAY, WAYLAND_DISPLAY, BROWSER } = process.env;
  const hasDisplay = ["darwin", "win32"].includes(process.platform) || DISPLAY || WAYLAND_DISPLAY || BROWSER;
  return [
    "--MappingKernelManager.default_kernel_name=pyglass",
    ...(process.getuid?.() === 0 ? ["--allow-root"] : []),
    ...(hasDisplay ? [] : ["--no-browser"]),
  ];
}
