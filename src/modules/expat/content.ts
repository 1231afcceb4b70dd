// What stands inside the root element: tags, text, references and CDATA sections.

import { Char, type Cursor, referencedCharacter } from "./cursor.ts";
import { type Dtd, PREDEFINED_ENTITIES } from "./dtd.ts";
import { XmlError } from "./errors.ts";
import type { XmlListener } from "./listener.ts";
import type { Namespaces } from "./namespaces.ts";
import type { Position } from "./position.ts";
import { StartTag } from "./start-tag.ts";
import { readComment, readInstruction } from "./tokens.ts";

export class Content {
  isInCdata = false;
  /** The names of the open elements, as they are written. */
  private readonly open: string[] = [];
  /** How many of them were opened outside the entity that is being read. */
  private outerDepth = 0;

  constructor(
    private readonly listener: XmlListener,
    private readonly dtd: Dtd,
    private readonly namespaces: Namespaces | undefined,
    private readonly position: Position,
  ) {}

  get depth(): number {
    return this.open.length;
  }

  /** Reads one token. If no handler takes it, the default handler gets its text. */
  step(cursor: Cursor): void {
    const start = cursor.at;
    if (!this.token(cursor) && this.listener.handles("Default"))
      this.listener.report("Default", [cursor.since(start)]);
    this.namespaces?.leave(this.depth);
  }

  private token(cursor: Cursor): boolean {
    const code = cursor.peek();
    if (code === Char.LESS && !this.isInCdata) return this.markup(cursor);
    if (code === Char.AMPERSAND && !this.isInCdata) return this.reference(cursor);
    if (code === Char.LINE_FEED || code === Char.RETURN) {
      const isLast = cursor.isFinal && cursor.at + 1 === cursor.length;
      if (code === Char.LINE_FEED || isLast || !cursor.skip("\r\n")) cursor.at++;
      return this.listener.characters("\n");
    }
    if (code === Char.CLOSE_BRACKET && this.endsSection(cursor)) {
      if (!this.isInCdata) throw cursor.invalid(cursor.at - 1);
      this.isInCdata = false;
      return this.listener.report("EndCdataSection", []);
    }
    return this.listener.characters(this.text(cursor));
  }

  private endsSection(cursor: Cursor): boolean {
    const isCutShort = cursor.isFinal && cursor.length - cursor.at < "]]>".length;
    return (this.isInCdata || !isCutShort) && cursor.skip("]]>");
  }

  /** As in Expat, a piece of text ends with its line. */
  private text(cursor: Cursor): string {
    const { isInCdata } = this;
    const start = cursor.at;
    cursor.skipCharacter();
    while (!cursor.isAtEnd) {
      const code = cursor.peek();
      if (code === Char.LESS || code === Char.AMPERSAND) {
        if (!isInCdata) break;
      } else if (code === Char.CLOSE_BRACKET) {
        const next = cursor.text.slice(cursor.at, cursor.at + "]]>".length);
        if (next === "]]>" && !isInCdata) throw cursor.invalid(cursor.at + 2);
        if (isInCdata || "]]>".startsWith(next)) break;
      } else if (code === Char.LINE_FEED || code === Char.RETURN) break;
      const width = cursor.characterWidth();
      if (width === 0) break;
      cursor.at += width;
    }
    return cursor.since(start);
  }

  private markup(cursor: Cursor): boolean {
    const { listener } = this;
    const code = cursor.peek(1);
    if (code !== Char.SLASH && code !== Char.QUESTION && code !== Char.BANG) return this.startTag(cursor);
    cursor.at += 2;
    if (code === Char.SLASH) return this.endTag(cursor);
    if (code === Char.QUESTION) {
      const instruction = readInstruction(cursor);
      if (instruction[0] === "xml") throw new XmlError("MISPLACED_XML_PI");
      return listener.report("ProcessingInstruction", instruction);
    }
    if (!cursor.skip("[")) return listener.report("Comment", [readComment(cursor)]);
    cursor.peek("CDATA".length);
    cursor.expect("CDATA[");
    this.isInCdata = true;
    return listener.report("StartCdataSection", []);
  }

  private startTag(cursor: Cursor): boolean {
    const { listener, dtd, namespaces } = this;
    cursor.at++;
    const tag = new StartTag(cursor);
    const depth = this.open.push(tag.name);
    let attributes = tag.attributes(dtd);
    let defaults = tag.defaults(dtd);
    if (namespaces !== undefined) {
      attributes = namespaces.enter(attributes, depth);
      defaults &&= namespaces.enter(defaults, depth);
    }
    if (defaults !== undefined && !listener.omitsDefaults) attributes = attributes.concat(defaults);
    namespaces?.expandAttributes(attributes);
    const isHandled = listener.startElement(namespaces?.expand(tag.name) ?? tag.name, attributes);
    if (!tag.isEmpty) return isHandled;
    if (isHandled && dtd.depth === 0) this.position.at = cursor.at;
    return this.close() || isHandled;
  }

  private endTag(cursor: Cursor): boolean {
    const start = cursor.at;
    const name = cursor.nameWithColons();
    cursor.skipSpaces();
    cursor.expect(">");
    if (this.depth === this.outerDepth) throw new XmlError("ASYNC_ENTITY");
    if (name !== this.open[this.depth - 1]) throw new XmlError("TAG_MISMATCH", start);
    return this.close();
  }

  private close(): boolean {
    const name = this.open.pop() as string;
    return this.listener.endElement(this.namespaces?.expand(name) ?? name);
  }

  private reference(cursor: Cursor): boolean {
    const { listener, dtd } = this;
    const start = cursor.at;
    const target = cursor.reference();
    if (typeof target === "number") return listener.characters(referencedCharacter(target, start));
    const predefined = PREDEFINED_ENTITIES.get(target);
    if (predefined !== undefined) return listener.characters(predefined);
    const entity = dtd.findEntity(target, start);
    if (entity !== undefined && entity.value === undefined) return dtd.offerExternal(target, entity);
    if (entity === undefined || !listener.expandsEntities)
      return listener.report("SkippedEntity", [target, 0]);
    dtd.expand(entity, (inner) => this.readEntity(inner));
    return true;
  }

  private readEntity(cursor: Cursor): void {
    const { outerDepth } = this;
    this.outerDepth = this.depth;
    while (!cursor.isAtEnd) this.step(cursor);
    if (this.isInCdata) throw new XmlError("UNCLOSED_CDATA_SECTION");
    if (this.depth !== this.outerDepth) throw new XmlError("ASYNC_ENTITY");
    this.outerDepth = outerDepth;
  }
}
