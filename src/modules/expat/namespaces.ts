// The prefixes that are in scope, and names with their namespaces spelt out.

import { XmlError } from "./errors.ts";
import type { Attributes, XmlListener } from "./listener.ts";

const XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace";
const XMLNS_NAMESPACE = "http://www.w3.org/2000/xmlns/";
const URI_CHARACTER = /[\w\-.~%!$&'()*+,;=:/?#[\]@]/;

export class Namespaces {
  /** By prefix. The default namespace has the empty one, and the empty URI is no namespace. */
  private readonly uris = new Map([["xml", XML_NAMESPACE]]);
  /** Each binding in force, with the depth of its element and the URI that it hides. */
  private readonly bindings: { depth: number; prefix: string; hidden: string }[] = [];

  constructor(
    private readonly listener: XmlListener,
    private readonly separator: string,
  ) {}

  /** Takes the declarations among an element's attributes, and gives the rest. */
  enter(attributes: Attributes, depth: number): Attributes {
    if (!attributes.some((name, i) => i % 2 === 0 && name.startsWith("xmlns"))) return attributes;
    const rest: Attributes = [];
    for (let i = 0; i < attributes.length; i += 2) {
      const [name, value] = [attributes[i], attributes[i + 1]];
      if (name === "xmlns" || name.startsWith("xmlns:")) this.bind(name.slice("xmlns:".length), value, depth);
      else rest.push(name, value);
    }
    return rest;
  }

  /** Ends the bindings of the elements that were deeper. */
  leave(depth: number): void {
    const { bindings } = this;
    while (bindings.length > 0 && bindings[bindings.length - 1].depth > depth) {
      const { prefix, hidden } = bindings.pop() as (typeof bindings)[number];
      this.uris.set(prefix, hidden);
      this.listener.report("EndNamespaceDecl", [prefix || undefined]);
    }
  }

  private bind(prefix: string, uri: string, depth: number): void {
    const { separator } = this;
    if (prefix !== "" && uri === "") throw new XmlError("UNDECLARING_PREFIX");
    if (prefix === "xmlns") throw new XmlError("RESERVED_PREFIX_XMLNS");
    if (separator !== "" && uri.includes(separator) && !URI_CHARACTER.test(separator))
      throw new XmlError("SYNTAX");
    if (prefix === "xml" && uri !== XML_NAMESPACE) throw new XmlError("RESERVED_PREFIX_XML");
    if (prefix !== "xml" && (uri === XML_NAMESPACE || uri === XMLNS_NAMESPACE))
      throw new XmlError("RESERVED_NAMESPACE_URI");
    this.bindings.push({ depth, prefix, hidden: this.uris.get(prefix) ?? "" });
    this.uris.set(prefix, uri);
    this.listener.report("StartNamespaceDecl", [prefix || undefined, uri || undefined]);
  }

  expand(name: string, showsPrefix = this.listener.showsPrefixes): string {
    const colon = name.indexOf(":");
    if (colon < 0 && this.bindings.length === 0) return name;
    const prefix = colon < 0 ? "" : name.slice(0, colon);
    const uri = this.uris.get(prefix);
    if (!uri && colon >= 0) throw new XmlError("UNBOUND_PREFIX");
    if (!uri) return name;
    const expanded = uri + this.separator + name.slice(colon + 1);
    return showsPrefix && colon >= 0 ? expanded + this.separator + prefix : expanded;
  }

  /** Changes the names in place. One without a prefix is in no namespace. */
  expandAttributes(attributes: Attributes): void {
    let seen: Set<string> | undefined;
    for (let i = 0; i < attributes.length; i += 2) {
      if (!attributes[i].includes(":")) continue;
      const meaning = this.expand(attributes[i], false);
      seen ??= new Set();
      if (seen.has(meaning)) throw new XmlError("DUPLICATE_ATTRIBUTE");
      seen.add(meaning);
      attributes[i] = this.expand(attributes[i]);
    }
  }
}
