// A non-validating XML parser that takes its text in pieces. It never reads an external entity.

import { poll } from "../../core/thread.ts";
import { makePatterns, PREDEFINED_ENTITIES, referencedCharacter, unquoted, XmlError } from "./grammar.ts";

export type Attributes = [name: string, value: string][];

export interface XmlListener {
  startElement(name: string, attributes: Attributes, specifiedCount: number): void;
  endElement(name: string): void;
  characters(text: string): void;
  /** Any other event, under the name of Expat's handler. `source` is the markup, for a default handler. */
  other(handler: string, args: (string | number | undefined)[], source?: string): void;
}

/** Entities may add this many characters, and beyond that this multiple of the document's own. */
const FREE_EXPANSION = 1 << 23;
const MAX_AMPLIFICATION = 100;

let patterns: ReturnType<typeof makePatterns>;

export class XmlScanner {
  private text = "";
  /** Where the current token starts in `text`. */
  private at = 0;
  /** How much text, and how many lines and columns, came before `text`. */
  private dropped = { units: 0, line: 1, column: 0 };
  private place: "prolog" | "subset" | "content" | "epilog" = "prolog";
  private readonly open: string[] = [];
  /** An external entity has no text. */
  private readonly entities = new Map<string, string | undefined>();
  private readonly defaults = new Map<string, Attributes>();
  private readonly expanding = new Set<string>();
  private expanded = 0;
  private hasUnreadDeclarations = false;

  constructor(private readonly listener: XmlListener) {
    patterns ??= makePatterns();
  }

  /** The place `distance` units into the current token. */
  locate(distance = 0): { units: number; line: number; column: number } {
    const { units, line, column } = this.dropped;
    const lines = this.text.slice(0, this.at + distance).split("\n");
    const last = lines[lines.length - 1].length;
    return {
      units: units + this.at + distance,
      line: line + lines.length - 1,
      column: lines.length > 1 ? last : column + last,
    };
  }

  feed(piece: string, isFinal: boolean): void {
    if (this.at > 0) this.dropped = this.locate();
    this.text = this.text.slice(this.at) + piece;
    for (this.at = 0; this.at < this.text.length; poll()) {
      const length = this.token(this.text, this.at);
      if (length === 0) break;
      this.at += length;
    }
    if (!isFinal) return;
    if (this.at < this.text.length)
      throw new XmlError(
        this.text.startsWith("<![CDATA[", this.at) ? "UNCLOSED_CDATA_SECTION" : "UNCLOSED_TOKEN",
      );
    if (this.place !== "epilog") throw new XmlError("NO_ELEMENTS");
  }

  /** Handles one token, and gives its length: 0 if it is not all there yet. */
  private token(text: string, at: number): number {
    const take = (pattern: RegExp, handle: (groups: string[]) => void) => {
      pattern.lastIndex = at;
      const groups = pattern.exec(text);
      if (groups !== null) handle(groups);
      return groups?.[0].length ?? 0;
    };
    const { listener } = this;
    const second = text[at] === "<" ? text.charAt(at + 1) : undefined;
    if (second === "?") return take(patterns.instruction, (groups) => this.instruction(groups));
    if (second === "!" && text.startsWith("--", at + 2)) {
      return take(patterns.comment, ([source, comment, last]) => {
        if (last !== ">") throw new XmlError("INVALID_TOKEN", source.length - 1);
        listener.other("Comment", [comment], source);
      });
    }
    if (this.place === "subset")
      return (
        take(patterns.inSubset, ([source]) => this.declaration(source)) ||
        take(patterns.endOfSubset, () => this.endDoctype())
      );
    if (text[at] !== "<" && text[at] !== "&")
      return take(patterns.text, (groups) => this.characters(groups[0]));
    if (this.place === "epilog" && !"<!--".startsWith(text.slice(at, at + 4)))
      throw new XmlError("JUNK_AFTER_DOC_ELEMENT");
    if (second === "!") {
      if (this.place === "prolog") return take(patterns.doctype, (groups) => this.doctype(groups));
      return take(patterns.cdata, ([, data]) => {
        listener.other("StartCdataSection", []);
        if (data !== "") listener.characters(data);
        listener.other("EndCdataSection", []);
      });
    }
    let length: number;
    if (second === undefined) length = take(patterns.reference, (groups) => this.reference(groups[1]));
    else if (second === "/") length = take(patterns.endTag, (groups) => this.endTag(groups[1]));
    else length = take(patterns.startTag, (groups) => this.startTag(groups));
    return length || this.checkUnfinished(text, at);
  }

  private checkUnfinished(text: string, at: number): 0 {
    patterns.validStart.lastIndex = at;
    const length = patterns.validStart.exec(text)?.[0].length ?? 0;
    if (at + length < text.length) throw new XmlError("INVALID_TOKEN", length);
    return 0;
  }

  private characters(run: string): void {
    const isInside = this.place === "content";
    const fault = run.search(isInside ? patterns.forbidden : /[^ \t\n]/);
    if (fault >= 0)
      throw new XmlError(
        isInside ? "INVALID_TOKEN" : this.place === "prolog" ? "SYNTAX" : "JUNK_AFTER_DOC_ELEMENT",
        fault,
      );
    if (isInside) this.listener.characters(run);
  }

  private instruction([source, target, data = ""]: string[]): void {
    if (target !== "xml") {
      this.listener.other("ProcessingInstruction", [target, data], source);
      return;
    }
    if (this.dropped.units + this.at > 0)
      throw new XmlError(this.place === "epilog" ? "JUNK_AFTER_DOC_ELEMENT" : "MISPLACED_XML_PI");
    const [, version, encoding, standalone] = patterns.declaration.exec(data)?.map(unquoted) ?? [];
    if (version === undefined) throw new XmlError("XML_DECL");
    this.listener.other(
      "XmlDecl",
      [version, encoding, standalone === undefined ? -1 : +(standalone === "yes")],
      source,
    );
  }

  private doctype([, name, publicId, systemId, next]: string[]): void {
    this.hasUnreadDeclarations = systemId !== undefined;
    this.listener.other("StartDoctypeDecl", [name, unquoted(systemId), unquoted(publicId), +(next === "[")]);
    this.place = "subset";
    if (next === ">") this.endDoctype();
  }

  private endDoctype(): void {
    this.place = "prolog";
    this.listener.other("EndDoctypeDecl", []);
  }

  /** Only general entities and the defaults of attributes have an effect. */
  private declaration(source: string): void {
    this.hasUnreadDeclarations ||= source[0] === "%";
    this.listener.other("Default", [source]);
    const [, name, literal, publicId, systemId] = patterns.entity.exec(source) ?? [];
    if (name !== undefined && !this.entities.has(name)) {
      const value = unquoted(literal as string | undefined)?.replace(
        /&(#\d+|#x[\da-fA-F]+);/g,
        (_, reference) => referencedCharacter(reference),
      );
      this.entities.set(name, value);
      this.listener.other("EntityDecl", [
        name,
        0,
        value,
        undefined,
        unquoted(systemId),
        unquoted(publicId),
        undefined,
      ]);
    }
    const element = patterns.attributeList.exec(source)?.[1];
    if (element !== undefined)
      this.defaults.set(element, [
        ...(this.defaults.get(element) ?? []),
        ...this.attributesIn(source, patterns.attributeDefault),
      ]);
  }

  private attributesIn(source: string, pattern: RegExp): Attributes {
    const attributes: Attributes = [];
    pattern.lastIndex = 0;
    for (
      let found = source === "" ? null : pattern.exec(source);
      found !== null;
      found = pattern.exec(source)
    ) {
      attributes.push([found[1], this.attributeValue(unquoted(found[2]))]);
    }
    return attributes;
  }

  private attributeValue(raw: string): string {
    return raw.replace(patterns.inValue, (found, name: string | undefined) => {
      if (found === "&") throw new XmlError("INVALID_TOKEN");
      if (name === undefined) return " ";
      return name[0] === "#"
        ? referencedCharacter(name)
        : (PREDEFINED_ENTITIES.get(name) ?? this.expand(name, (value) => this.attributeValue(value)));
    });
  }

  private expand<T>(name: string, use: (value: string) => T): T {
    const value = this.entities.get(name);
    if (value === undefined) throw new XmlError("UNDEFINED_ENTITY");
    if (this.expanding.has(name)) throw new XmlError("RECURSIVE_ENTITY_REF");
    this.expanded += value.length + 1;
    if (this.expanded > FREE_EXPANSION + MAX_AMPLIFICATION * (this.dropped.units + this.at))
      throw new XmlError("AMPLIFICATION_LIMIT_BREACH");
    this.expanding.add(name);
    const result = use(value);
    this.expanding.delete(name);
    return result;
  }

  private reference(name: string): void {
    if (this.place !== "content") throw new XmlError("INVALID_TOKEN");
    const character = name[0] === "#" ? referencedCharacter(name) : PREDEFINED_ENTITIES.get(name);
    if (character !== undefined) this.listener.characters(character);
    else if (this.entities.has(name) ? this.entities.get(name) === undefined : this.hasUnreadDeclarations)
      this.listener.other("SkippedEntity", [name, 0], `&${name};`);
    else this.expand(name, (value) => this.scanEntity(value));
  }

  private scanEntity(value: string): void {
    const depth = this.open.length;
    for (let at = 0; at < value.length; poll()) {
      const length = this.token(value, at);
      if (length === 0) throw new XmlError("UNCLOSED_TOKEN");
      at += length;
    }
    if (this.open.length !== depth) throw new XmlError("ASYNC_ENTITY");
  }

  private startTag([, name, source, slash]: string[]): void {
    const attributes = this.attributesIn(source, patterns.attribute);
    const specifiedCount = attributes.length;
    const defaults = this.defaults.get(name);
    if (specifiedCount > 1 || defaults !== undefined) {
      const names = new Set(attributes.map(([key]) => key));
      if (names.size < specifiedCount) throw new XmlError("DUPLICATE_ATTRIBUTE");
      for (const fallback of defaults ?? []) if (!names.has(fallback[0])) attributes.push(fallback);
    }
    this.place = "content";
    this.open.push(name);
    this.listener.startElement(name, attributes, specifiedCount);
    if (slash !== "") this.endTag(name);
  }

  private endTag(name: string): void {
    if (this.place !== "content") throw new XmlError("INVALID_TOKEN", 1);
    if (this.open.pop() !== name) throw new XmlError("TAG_MISMATCH", "</".length);
    if (this.open.length === 0) this.place = "epilog";
    this.listener.endElement(name);
  }
}
