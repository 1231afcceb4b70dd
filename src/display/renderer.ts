// The two forms in which a view shows its facts.

import type { VNode } from "preact";

/** `limit` bounds how much is shown, in the view's own unit: instructions, tokens, nodes or items. */
export interface Renderer<Facts> {
  text(facts: Facts, limit: number): string;
  html(facts: Facts, limit: number): VNode;
}
