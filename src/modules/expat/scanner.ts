// A non-validating XML parser that takes its text in pieces. This file reads what is outside the root element.

import { poll } from "../../core/thread.ts";
import { flatten } from "../../unicode/long-text.ts";
import { Content } from "./content.ts";
import { Char, Cursor, isSpace, startsName } from "./cursor.ts";
import { Doctype } from "./doctype.ts";
import { Dtd } from "./dtd.ts";
import { UNFINISHED, XmlError } from "./errors.ts";
import type { Handler, XmlListener } from "./listener.ts";
import { Namespaces } from "./namespaces.ts";
import { Position } from "./position.ts";
import { readComment, readInstruction, readToken, type Token } from "./tokens.ts";
import { readDeclaration } from "./xml-declaration.ts";

export class XmlScanner {
  readonly position = new Position();
  readonly dtd: Dtd;
  private readonly content: Content;
  private readonly doctype: Doctype;
  private readonly doctypeRule: Generator<void, void, Token>;
  private stage: "start" | "prolog" | "doctype" | "after doctype" | "root" = "start";
  /** The start of a token that the latest piece left unfinished. */
  private rest = "";
  /** Its length, if that piece finished no token at all. */
  private stalledLength = 0;
  /** Whether a stalled token waits until its text has doubled, so that a long one takes linear time. */
  defersRereading = true;

  /** With a separator, names are given with their namespaces. */
  constructor(
    private readonly listener: XmlListener,
    separator: string | undefined,
  ) {
    const namespaces = separator === undefined ? undefined : new Namespaces(listener, separator);
    this.dtd = new Dtd(listener, namespaces !== undefined);
    this.content = new Content(listener, this.dtd, namespaces, this.position);
    this.doctype = new Doctype(listener, this.dtd);
    this.doctypeRule = this.doctype.read();
    this.doctypeRule.next();
  }

  feed(piece: string, isFinal: boolean): void {
    const { position, content } = this;
    const hasByteOrderMark = this.dtd.documentLength === 0 && piece.startsWith("\ufeff");
    this.dtd.documentLength += piece.length;
    this.rest += piece;
    if (this.defersRereading && !isFinal && this.rest.length < 2 * this.stalledLength) return;
    const cursor = new Cursor(flatten(this.rest), isFinal, this.dtd.hasNamespaces);
    position.restart(cursor.text);
    if (hasByteOrderMark) cursor.at++;
    try {
      for (position.at = cursor.at; !cursor.isAtEnd; position.at = cursor.at) {
        if (content.depth > 0) content.step(cursor);
        else this.step(cursor);
        poll();
      }
    } catch (thrown) {
      if (thrown !== UNFINISHED) throw thrown;
    }
    this.rest = cursor.text.slice(position.at);
    this.stalledLength = position.at === 0 ? this.rest.length : 0;
  }

  /** Checks that the document is whole. */
  finish(): void {
    if (this.content.isInCdata) throw new XmlError("UNCLOSED_CDATA_SECTION");
    if (this.rest !== "") throw UNFINISHED;
    if (this.stage !== "root" || this.content.depth > 0) throw new XmlError("NO_ELEMENTS");
  }

  private step(cursor: Cursor): void {
    const start = cursor.at;
    if (cursor.peek() === Char.LESS && (startsName(cursor.peek(1)) || cursor.peek(1) > 0x7f)) {
      this.startRoot(cursor);
      return;
    }
    if (!this.token(cursor)) this.listener.report("Default", [cursor.since(start)]);
    if (this.stage === "start") this.stage = "prolog";
  }

  private misplaced(): XmlError {
    return new XmlError(this.stage === "root" ? "JUNK_AFTER_DOC_ELEMENT" : "SYNTAX");
  }

  private startRoot(cursor: Cursor): void {
    if (this.stage === "root" || this.stage === "doctype") throw this.misplaced();
    if (this.dtd.usesForeignDtd) this.doctype.offerExternalSubset({});
    this.content.step(cursor);
    this.stage = "root";
  }

  /** Gives whether a handler took it. */
  private token(cursor: Cursor): boolean {
    const { listener, doctype } = this;
    const isInDeclaration = this.stage === "doctype" && !doctype.isBetweenDeclarations;
    if (cursor.skipSpaces()) return isInDeclaration && this.isTaken(doctype.handler);
    const start = cursor.at;
    if (cursor.skip("<?")) {
      const instruction = readInstruction(cursor);
      if (instruction[0] === "xml") return this.xmlDeclaration(cursor, start);
      if (isInDeclaration) throw this.misplaced();
      return listener.report("ProcessingInstruction", instruction);
    }
    if (cursor.text.startsWith("<!-", start)) {
      cursor.expect("<!");
      const comment = readComment(cursor);
      if (isInDeclaration) throw this.misplaced();
      return listener.report("Comment", [comment]);
    }
    if (cursor.text[start] === "%" && !isSpace(cursor.peek(1)) && cursor.text[start + 1] !== "%") {
      cursor.at++;
      const name = cursor.name();
      cursor.expect(";");
      if (this.stage !== "doctype") throw this.misplaced();
      if (isInDeclaration) throw new XmlError("PARAM_ENTITY_REF");
      return this.parameterEntity(name);
    }
    const token = readToken(cursor);
    if (this.stage === "root" || this.stage === "after doctype") throw this.misplaced();
    this.stage = this.doctypeRule.next(token).done ? "after doctype" : "doctype";
    return this.isTaken(doctype.handler);
  }

  private isTaken(handler: Handler | undefined): boolean {
    return handler !== undefined && this.listener.handles(handler);
  }

  private xmlDeclaration(cursor: Cursor, start: number): boolean {
    if (this.stage === "root") throw this.misplaced();
    if (this.stage !== "start") throw new XmlError("MISPLACED_XML_PI");
    const fields = readDeclaration(cursor.text, start + "<?xml".length, cursor.at - "?>".length);
    const { version, encoding, standalone } = fields;
    this.dtd.isStandalone = standalone?.value === "yes";
    const args = [version?.value, encoding?.value, standalone === undefined ? -1 : +this.dtd.isStandalone];
    const isHandled = this.listener.report("XmlDecl", args);
    if (encoding !== undefined && !this.listener.mayBeIn(encoding.value))
      throw new XmlError("INCORRECT_ENCODING", encoding.at);
    return isHandled;
  }

  private parameterEntity(name: string): boolean {
    const { dtd } = this;
    const entity = dtd.parsesParameters ? dtd.parameterEntities.get(name) : undefined;
    dtd.isIncomplete = true;
    if (entity?.isOpen) throw new XmlError("RECURSIVE_ENTITY_REF");
    if (entity?.value !== undefined) {
      dtd.expand(entity, (cursor) => {
        while (!cursor.isAtEnd) this.step(cursor);
        if (!this.doctype.isBetweenDeclarations) throw new XmlError("INCOMPLETE_PE");
      });
      return true;
    }
    dtd.takesDeclarations = dtd.isStandalone;
    if (entity !== undefined) return dtd.offerExternal(undefined, entity);
    if (!dtd.parsesParameters) {
      dtd.noteUnreadDeclarations();
      return false;
    }
    if (dtd.isStandalone && dtd.depth === 0) throw new XmlError("UNDEFINED_ENTITY");
    return this.listener.report("SkippedEntity", [name, 1]);
  }
}
