// Turns the blanks that begin a line into INDENT and DEDENT tokens.

import type { Scanner } from "./scanner.ts";

const MAX_BLOCKS = 100;

export class Indentation {
  /** The INDENTs (positive) or DEDENTs (negative) still to be handed out. */
  pending = 0;
  /** Each open block's column, with tab stops of 8 and of 1. Code whose meaning depends on which is a TabError. */
  private readonly columns = [0];
  private readonly narrowColumns = [0];

  moveTo(scanner: Scanner, column: number, narrowColumn: number): void {
    const { columns, narrowColumns } = this;
    let top = columns.length - 1;
    if (column > columns[top]) {
      if (columns.length >= MAX_BLOCKS) {
        scanner.failInLayout("IndentationError", "too many levels of indentation", 1, 0);
      }
      if (narrowColumn <= narrowColumns[top]) failOnTabs(scanner);
      columns.push(column);
      narrowColumns.push(narrowColumn);
      this.pending++;
      return;
    }
    for (; column < columns[top]; top--) this.closeBlock();
    if (column !== columns[top]) {
      const message = "unindent does not match any outer indentation level";
      scanner.failInLayout("IndentationError", message, scanner.lineLength(), -1);
    }
    if (narrowColumn !== narrowColumns[top]) failOnTabs(scanner);
  }

  closeAllBlocks(): void {
    while (this.columns.length > 1) this.closeBlock();
  }

  private closeBlock(): void {
    this.columns.pop();
    this.narrowColumns.pop();
    this.pending--;
  }
}

function failOnTabs(scanner: Scanner): never {
  scanner.failInLayout("TabError", "inconsistent use of tabs and spaces in indentation", 1, 0);
}
