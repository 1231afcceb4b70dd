// What the scanner tells its user. It knows nothing of Python objects.

// biome-ignore format: a table
export const HANDLERS = [
  "StartElement", "EndElement", "CharacterData", "ProcessingInstruction", "Comment", "StartNamespaceDecl",
  "EndNamespaceDecl", "StartCdataSection", "EndCdataSection", "XmlDecl", "StartDoctypeDecl", "EndDoctypeDecl",
  "EntityDecl", "UnparsedEntityDecl", "ElementDecl", "AttlistDecl", "NotationDecl", "SkippedEntity",
  "ExternalEntityRef", "NotStandalone", "Default",
] as const;

export type Handler = (typeof HANDLERS)[number];

/** An array is a tuple. */
export type Argument = string | number | undefined | Argument[];

/** Names and values by turns. */
export type Attributes = string[];

/** A method that gives a boolean says whether there was a handler. Markup without one goes to "Default". */
export interface XmlListener {
  /** Where the document came from, which some events pass on. */
  readonly base: string | undefined;
  /** If not, a reference to an entity in content is reported as it stands. */
  readonly expandsEntities: boolean;
  /** Whether to leave out the attributes that only a declaration gives. */
  readonly omitsDefaults: boolean;
  readonly showsPrefixes: boolean;
  handles(handler: Handler): boolean;
  report(handler: Handler, args: Argument[]): boolean;
  /** Whether a handler objects, by returning zero. */
  refuses(handler: Handler, args: Argument[]): boolean;
  startElement(name: string, attributes: Attributes): boolean;
  endElement(name: string): boolean;
  characters(text: string): boolean;
  /** Whether the document can be in the encoding that it declares. */
  mayBeIn(encoding: string): boolean;
}
