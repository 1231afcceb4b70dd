// Dotted module names.

/** Empty for a top-level module. */
export function parentOf(name: string): string {
  return name.slice(0, Math.max(name.lastIndexOf("."), 0));
}

export function tailOf(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}
