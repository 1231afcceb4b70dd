// What `%explain` says about one operation. The operation is never performed on the user's objects.

import type { Figure } from "../figures.ts";

export interface Step {
  readonly title: string;
  /** Backquotes mark code. */
  readonly text: string;
  readonly figures: readonly Figure[];
}

/** Each kind of operation adds facts of its own. */
export interface Explanation {
  readonly kind: string;
  readonly steps: readonly Step[];
  readonly outcome: string;
}

export function step(title: string, text: string, ...figures: Figure[]): Step {
  return { title, text, figures };
}

export const NOT_RUN = "Python code, which a view does not run (`%%calls` records a real run)";
