// Lays out text in nested groups. A group that fits on the rest of its line stays there; otherwise every
// optional break directly inside it starts a new line.

interface Group {
  /** The width of all the text before the group, with no break taken. */
  start: number;
  /** The same for the first break after the group: text up to there must share its last line. */
  end: number;
  indent: number;
  broken: boolean;
}

interface Break {
  separator: string;
  group: Group;
  /** The flat position of what follows. */
  after: number;
}

export class Layout {
  private readonly pieces: (string | Break | Group)[] = [];
  private readonly open: Group[] = [];
  /** Groups that have closed since the last break, and so do not know their `end` yet. */
  private readonly justClosed: Group[] = [];
  private flatWidth = 0;

  constructor(private readonly width: number) {
    this.begin(0);
  }

  text(text: string, width = text.length): void {
    this.pieces.push(text);
    this.flatWidth += width;
  }

  /** A place where the line may break, and which shows as `separator` if it does not. */
  breakable(separator = " "): void {
    this.settleClosedGroups();
    this.flatWidth += separator.length;
    this.pieces.push({ separator, group: this.open[this.open.length - 1], after: this.flatWidth });
  }

  newline(): void {
    for (const group of this.open) group.broken = true;
    this.breakable();
  }

  /** Opens a group whose new lines are indented `step` more than those of the group around it. */
  begin(step: number, opener = ""): void {
    this.text(opener);
    const indent = (this.open.at(-1)?.indent ?? 0) + step;
    const group = { start: this.flatWidth, end: Infinity, indent, broken: false };
    this.open.push(group);
    this.pieces.push(group);
  }

  end(closer = ""): void {
    if (this.open.length > 1) this.justClosed.push(this.open.pop() as Group);
    this.text(closer);
  }

  render(): string {
    for (const group of this.open) group.end = this.flatWidth;
    this.settleClosedGroups();
    let result = "";
    /** The column of any point on the current line is its flat position minus this. */
    let lineOrigin = 0;
    for (const piece of this.pieces) {
      if (typeof piece === "string") {
        result += piece;
      } else if ("start" in piece) {
        piece.broken ||= piece.end - lineOrigin > this.width;
      } else if (piece.group.broken) {
        result += `\n${" ".repeat(piece.group.indent)}`;
        lineOrigin = piece.after - piece.group.indent;
      } else {
        result += piece.separator;
      }
    }
    return result;
  }

  private settleClosedGroups(): void {
    for (const group of this.justClosed) group.end = this.flatWidth;
    this.justClosed.length = 0;
  }
}
