// Small notebooks for tests.

/** A notebook of code cells, each given as its source or as its fields. */
export function notebookOf(cells: (string | object)[]) {
  return {
    cells: cells.map((cell, index) => ({
      cell_type: "code",
      execution_count: null,
      id: `cell-${index}`,
      metadata: {},
      outputs: [],
      ...(typeof cell === "string" ? { source: cell } : cell),
    })),
    metadata: { kernelspec: { display_name: "Python 3.12 (Pyglass)", language: "python", name: "pyglass" } },
    nbformat: 4,
    nbformat_minor: 5,
  };
}

/** The cells of a script in which a line `# %%` starts each one. */
export function cellsOfScript(script: string) {
  return script
    .split(/^# %%\n/m)
    .map((cell) => cell.trim())
    .filter((cell) => cell !== "");
}
