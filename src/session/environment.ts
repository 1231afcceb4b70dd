// The folder where Pyglass keeps what it installs, and the programs it can find on this machine.
// Both threads load this file.

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

export function pyglassHome(): string {
  return resolve(process.env.PYGLASS_HOME || join(homedir(), ".pyglass"));
}

export function findProgram(
  name: string,
  folders = (process.env.PATH ?? "").split(delimiter),
): string | undefined {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return folders
    .filter((folder) => folder !== "")
    .map((folder) => resolve(folder, file))
    .find(isFile);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
