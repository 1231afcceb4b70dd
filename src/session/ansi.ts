// The terminal colours that Jupyter front ends show in tracebacks and help.

const CODES = { red: 31, green: 32, yellow: 33, cyan: 36 };

export function paint(colour: keyof typeof CODES, text: string): string {
  return `\x1b[${CODES[colour]}m${text}\x1b[39m`;
}
