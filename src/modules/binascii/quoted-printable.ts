// Quoted-printable (RFC 2045), on Latin-1 text. In a header, "_" stands for a space.

const LONGEST_LINE = 76;

export function decodeQuotedPrintable(text: string, isHeader: boolean): string {
  return text.replace(/_|=(?:([0-9a-f]{2})|=|\n|\r[^\n]*\n?|$)/gi, (match, digits: string | undefined) => {
    if (digits !== undefined) return String.fromCharCode(Number.parseInt(digits, 16));
    if (match === "_") return isHeader ? " " : "_";
    return match === "==" ? "=" : "";
  });
}

function quoted(character: string): string {
  return `=${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

export function encodeQuotedPrintable(
  text: string,
  quotesBlanks: boolean,
  isText: boolean,
  isHeader: boolean,
): string {
  const lineEnd = text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
  let result = "";
  let line = "";

  function needsQuoting(character: string, next: string): boolean {
    if (character === " " || character === "\t") return quotesBlanks || next === "";
    if (character === "\r" || character === "\n") return !isText;
    // A lone dot would end a mail message.
    if (character === ".") return line === "" && "\r\n\0".includes(next);
    return character < " " || character > "~" || character === "=" || (isHeader && character === "_");
  }

  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    const next = text.charAt(at + 1);
    if (isText && (character === "\n" || character + next === "\r\n")) {
      result += line.replace(/[ \t]$/, quoted) + lineEnd;
      line = "";
      if (character === "\r") at++;
      continue;
    }
    const piece = needsQuoting(character, next)
      ? quoted(character)
      : isHeader && character === " "
        ? "_"
        : character;
    const endsLine = piece.length === 1 && "\n".includes(next);
    if (line.length + piece.length >= LONGEST_LINE && !endsLine) {
      result += `${line}=${lineEnd}`;
      line = "";
    }
    line += piece;
  }
  return result + line;
}
