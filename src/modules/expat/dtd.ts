// What a document's type declaration has defined, and the replacing of entities in values.

import { poll } from "../../core/thread.ts";
import { Char, Cursor, isSpace, referencedCharacter, withLineFeeds } from "./cursor.ts";
import { UNFINISHED, XmlError } from "./errors.ts";
import type { XmlListener } from "./listener.ts";

export const PREDEFINED_ENTITIES = new Map(
  Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" }),
);

export enum ParameterParsing {
  NEVER,
  UNLESS_STANDALONE,
  ALWAYS,
}

export interface ExternalId {
  systemId?: string;
  publicId?: string;
}

export interface Entity extends ExternalId {
  /** An external entity has none. */
  value?: string;
  notation?: string;
  isOpen?: boolean;
}

export interface AttributeRule {
  /** Any other type of value has its spaces collapsed. */
  readonly isCdata: boolean;
  readonly fallback: string | undefined;
}

/** Entities may add this many characters, and beyond that this multiple of the document's own. */
const FREE_EXPANSION = 1 << 23;
const MAX_AMPLIFICATION = 100;

export function collapseSpaces(value: string): string {
  return value.replace(/^ +| +$|( ) +/g, "$1");
}

export class Dtd {
  readonly entities = new Map<string, Entity>();
  readonly parameterEntities = new Map<string, Entity>();
  /** By element, then by attribute. */
  readonly attributeRules = new Map<string, Map<string, AttributeRule>>();
  parameterParsing = ParameterParsing.NEVER;
  usesForeignDtd = false;
  isStandalone = false;
  /** Whether there may be declarations that have not been read. */
  isIncomplete = false;
  /** Cleared after those, since they could have overridden any that follow. */
  takesDeclarations = true;
  documentLength = 0;
  /** How many entities are being replaced. */
  depth = 0;
  private expanded = 0;

  constructor(
    private readonly listener: XmlListener,
    readonly hasNamespaces: boolean,
  ) {}

  get parsesParameters(): boolean {
    return (
      this.parameterParsing >
      (this.isStandalone ? ParameterParsing.UNLESS_STANDALONE : ParameterParsing.NEVER)
    );
  }

  /** Undefined if it may have been declared out of sight. `at` is where the reference stands. */
  findEntity(name: string, at: number): Entity | undefined {
    const entity = this.entities.get(name);
    if (entity === undefined && (this.isStandalone || !this.isIncomplete))
      throw new XmlError("UNDEFINED_ENTITY");
    if (entity?.isOpen) throw new XmlError("RECURSIVE_ENTITY_REF", at);
    if (entity?.notation !== undefined) throw new XmlError("BINARY_ENTITY_REF", at);
    return entity;
  }

  /** Has `read` go through an internal entity's value. A fault there is put at the token that led to it. */
  expand<T>(entity: Entity, read: (cursor: Cursor) => T): T {
    const value = entity.value as string;
    this.expanded += value.length + 1;
    if (this.expanded > FREE_EXPANSION + MAX_AMPLIFICATION * this.documentLength)
      throw new XmlError("AMPLIFICATION_LIMIT_BREACH");
    poll();
    entity.isOpen = true;
    this.depth++;
    try {
      return read(new Cursor(value, true, this.hasNamespaces));
    } catch (thrown) {
      throw thrown instanceof XmlError ? new XmlError(thrown.kind) : thrown;
    } finally {
      entity.isOpen = false;
      this.depth--;
    }
  }

  /** Reading it is left to the handler. Gives whether there is one. */
  offerExternal(context: string | undefined, { systemId, publicId }: ExternalId): boolean {
    const { listener } = this;
    if (listener.refuses("ExternalEntityRef", [context, listener.base, systemId, publicId]))
      throw new XmlError("EXTERNAL_ENTITY_HANDLING");
    return listener.handles("ExternalEntityRef");
  }

  noteUnreadDeclarations(): void {
    if (!this.isStandalone && this.listener.refuses("NotStandalone", []))
      throw new XmlError("NOT_STANDALONE");
  }

  /** `start` is where the literal's content stands in the text. */
  attributeValue(literal: string, start: number): string {
    return this.readLiteral(literal, start, (cursor) => this.readAttribute(cursor));
  }

  /** Only references to characters are replaced at once. */
  entityValue(literal: string, start: number): string {
    return this.readLiteral(literal, start, (cursor) => {
      let value = "";
      for (const { 0: found, index } of literal.matchAll(/[&%]/g)) {
        value += withLineFeeds(literal.slice(cursor.at, index));
        cursor.at = index;
        const target = cursor.reference();
        if (found === "%") throw new XmlError("PARAM_ENTITY_REF", index);
        value += typeof target === "number" ? referencedCharacter(target, index) : cursor.since(index);
      }
      return value + withLineFeeds(literal.slice(cursor.at));
    });
  }

  private readLiteral(literal: string, start: number, read: (cursor: Cursor) => string): string {
    try {
      return read(new Cursor(literal, true, this.hasNamespaces));
    } catch (thrown) {
      if (thrown === UNFINISHED) throw new XmlError("INVALID_TOKEN", start + literal.search(/[&%][^&%]*$/));
      if (thrown instanceof XmlError && thrown.at !== undefined) thrown.at += start;
      throw thrown;
    }
  }

  private readAttribute(cursor: Cursor): string {
    let value = "";
    let copied = 0;
    while (!cursor.isAtEnd) {
      const { at } = cursor;
      const code = cursor.peek();
      if (code === Char.LESS) throw cursor.invalid();
      if (code === Char.AMPERSAND) value += cursor.since(copied) + this.replacement(cursor.reference(), at);
      else if (isSpace(code)) {
        value += `${cursor.since(copied)} `;
        cursor.at += cursor.text.startsWith("\r\n", at) ? 2 : 1;
      } else {
        cursor.at++;
        continue;
      }
      copied = cursor.at;
    }
    return value + cursor.since(copied);
  }

  private replacement(target: string | number, at: number): string {
    if (typeof target === "number") return referencedCharacter(target, at);
    const predefined = PREDEFINED_ENTITIES.get(target);
    if (predefined !== undefined) return predefined;
    const entity = this.findEntity(target, at);
    if (entity === undefined) return "";
    if (entity.value === undefined) throw new XmlError("ATTRIBUTE_EXTERNAL_ENTITY_REF", at);
    return this.expand(entity, (cursor) => this.readAttribute(cursor));
  }
}
