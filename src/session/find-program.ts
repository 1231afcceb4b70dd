// Looks for a program on PATH. The commands load this file too.

import { statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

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
