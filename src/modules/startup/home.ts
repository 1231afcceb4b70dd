// The folder where Pyglass keeps what it installs. The commands load this file too.

import { homedir } from "node:os";
import { join, resolve } from "node:path";

export function pyglassHome(): string {
  return resolve(process.env.PYGLASS_HOME || join(homedir(), ".pyglass"));
}

/** Where `%pip install` puts packages. */
export function installedPackages(): string {
  return join(pyglassHome(), "site-packages");
}
