// What the `site` module does at start-up, without importing it unless there is real work for it.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { staticType } from "../../core/type.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { repr } from "../../protocols/text.ts";
import { defineType } from "../../types/define/type.ts";
import { libraryFolder } from "../library-archive.ts";
import { attempt } from "../os/errno.ts";
import { requiredSysAttribute } from "../sys/state.ts";
import { config } from "./config.ts";
import { installedPackages } from "./home.ts";

/** Stands for `help`, `exit` or one of their kind until it is used. Importing `site` makes the real ones. */
class SiteBuiltin extends PyObject {
  constructor(readonly name: string) {
    super();
  }

  get real(): Value {
    const site = hooks.importModule("site");
    const current = hooks.builtins.get(this.name);
    if (current === undefined || current === this)
      for (const setter of ["setquit", "setcopyright", "sethelper"]) callMethod(site, setter);
    return hooks.builtins.get(this.name) as Value;
  }
}

const STAND_INS = {
  Quitter: ["quit", "exit"],
  _Printer: ["copyright", "credits", "license"],
  _Helper: ["help"],
};

function addSiteBuiltins(): void {
  for (const [className, names] of Object.entries(STAND_INS)) {
    const type = staticType(`_sitebuiltins.${className}`, SiteBuiltin);
    defineType(type, (t) =>
      t.slots({
        tp_repr: (self) => repr(self.real),
        tp_call: (self, args, keywords) => call(self.real, args, keywords),
      }),
    );
    for (const name of names) hooks.builtins.set(name, instantiate(type, SiteBuiltin, name));
  }
}

export function addSitePackages(): void {
  addSiteBuiltins();
  const sitePackages = join(libraryFolder(), "site-packages");
  const userBase = process.env.PYTHONUSERBASE || join(process.env.HOME ?? "", ".local");
  const entries = existsSync(sitePackages) ? attempt(() => readdirSync(sitePackages)) : undefined;
  const needsSite =
    entries?.some((name) => /\.pth$|^sitecustomize\b/.test(name)) ||
    config.pythonPath.some((folder) => existsSync(join(folder, "sitecustomize.py"))) ||
    (!config.noUserSite && existsSync(join(userBase, "lib", "python3.12", "site-packages")));
  if (needsSite) hooks.importModule("site");
  else if (entries !== undefined) callMethod(requiredSysAttribute("path"), "append", [str(sitePackages)]);
  if (!config.noUserSite && existsSync(installedPackages()))
    callMethod(requiredSysAttribute("path"), "append", [str(installedPackages())]);
}
