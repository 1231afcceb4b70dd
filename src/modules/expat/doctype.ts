// The grammar of `<!DOCTYPE ...>`. Its tokens come one at a time, so each rule is a generator that waits for them.

import { collapseSpaces, type Dtd, type Entity, type ExternalId, PREDEFINED_ENTITIES } from "./dtd.ts";
import { XmlError } from "./errors.ts";
import type { Argument, Handler, XmlListener } from "./listener.ts";
import type { Token } from "./tokens.ts";

type Rule<T = void> = Generator<void, T, Token>;

export enum ContentType {
  EMPTY = 1,
  ANY,
  MIXED,
  NAME,
  CHOICE,
  SEQ,
}

/** By the number that a content model gives each. */
const REPEATS = ["", "?", "*", "+"];
const ATTRIBUTE_TYPES = ["CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS"];
const NOT_IN_PUBLIC_ID = /[^-\w \r\n'()+,./:=?;!*#@$%]/;

function is(token: Token, text: string): boolean {
  return token.kind !== "literal" && token.text === text && token.repeat === "";
}

function check(isRight: boolean): void {
  if (!isRight) throw new XmlError("SYNTAX");
}

function textOf(token: Token, kind: Token["kind"]): string {
  check(token.kind === kind && token.repeat === "");
  return token.text;
}

function particle(type: ContentType, repeat = "", name?: string, children: Argument[] = []): Argument {
  return [type, REPEATS.indexOf(repeat), name, children];
}

function publicIdOf(token: Token): string {
  const text = textOf(token, "literal");
  const fault = text.search(NOT_IN_PUBLIC_ID);
  if (fault >= 0) throw new XmlError("PUBLICID", token.start + 1 + fault);
  return collapseSpaces(text.replace(/\s/g, " "));
}

function* externalId(keyword: Token): Rule<ExternalId> {
  check(is(keyword, "SYSTEM") || is(keyword, "PUBLIC"));
  const publicId = keyword.text === "PUBLIC" ? publicIdOf(yield) : undefined;
  return { publicId, systemId: textOf(yield, "literal") };
}

/** After its "(". */
function* enumeration(allowsWords: boolean): Rule<string> {
  const options: string[] = [];
  let next: Token;
  do {
    const option = yield;
    options.push(textOf(option, allowsWords && option.kind === "word" ? "word" : "name"));
    next = yield;
  } while (is(next, "|"));
  check(is(next, ")"));
  return `(${options.join("|")})`;
}

function* attributeType(token: Token): Rule<string> {
  if (is(token, "(")) return yield* enumeration(true);
  if (ATTRIBUTE_TYPES.some((type) => is(token, type))) return token.text;
  check(is(token, "NOTATION"));
  check(is(yield, "("));
  return `NOTATION${yield* enumeration(false)}`;
}

function* contentModel(token: Token): Rule<Argument> {
  if (is(token, "EMPTY")) return particle(ContentType.EMPTY);
  if (is(token, "ANY")) return particle(ContentType.ANY);
  check(is(token, "("));
  const first = yield;
  if (!is(first, "#PCDATA")) return yield* group(first);
  const names: Argument[] = [];
  let next = yield;
  for (; is(next, "|"); next = yield) names.push(particle(ContentType.NAME, "", textOf(yield, "name")));
  check(next.kind === "symbol" && next.text === ")");
  check(next.repeat === "*" || (next.repeat === "" && names.length === 0));
  return particle(ContentType.MIXED, next.repeat, undefined, names);
}

/** `first` is the token after its "(". */
function* group(first: Token): Rule<Argument> {
  const children: Argument[] = [];
  let separator: string | undefined;
  for (let token = first; ; token = yield) {
    check(token.kind === "name" || is(token, "("));
    children.push(
      token.kind === "name" ? particle(ContentType.NAME, token.repeat, token.text) : yield* group(yield),
    );
    const next = yield;
    if (next.kind === "symbol" && next.text === ")")
      return particle(
        separator === "|" ? ContentType.CHOICE : ContentType.SEQ,
        next.repeat,
        undefined,
        children,
      );
    separator ??= is(next, "|") ? "|" : ",";
    check(is(next, separator));
  }
}

export class Doctype {
  /** The handler that stands for the latest token, which is then not for the default handler. */
  handler: Handler | undefined = undefined;
  /** Whether the next token would start a declaration of the internal subset. */
  isBetweenDeclarations = false;

  constructor(
    private readonly listener: XmlListener,
    private readonly dtd: Dtd,
  ) {}

  *read(): Rule {
    const { listener, dtd } = this;
    check(is(yield, "<!DOCTYPE"));
    this.handler = "StartDoctypeDecl";
    const name = textOf(yield, "name");
    let id: ExternalId = {};
    let token = yield;
    if (token.kind === "name") {
      id = yield* externalId(token);
      if (!dtd.parsesParameters) dtd.noteUnreadDeclarations();
      dtd.isIncomplete = true;
      token = yield;
    }
    check(is(token, "[") || is(token, ">"));
    listener.report("StartDoctypeDecl", [name, id.systemId, id.publicId, +is(token, "[")]);
    if (is(token, "[")) {
      yield* this.subset();
      this.handler = "StartDoctypeDecl";
      check(is(yield, ">"));
      this.handler = undefined;
    }
    if (id.systemId !== undefined || dtd.usesForeignDtd) this.offerExternalSubset(id);
    if (listener.report("EndDoctypeDecl", [])) this.handler = "EndDoctypeDecl";
  }

  offerExternalSubset(id: ExternalId): void {
    const { dtd } = this;
    dtd.usesForeignDtd = false;
    if (!dtd.parsesParameters || !dtd.offerExternal(undefined, id)) dtd.isIncomplete = true;
  }

  private *subset(): Rule {
    for (;;) {
      this.isBetweenDeclarations = true;
      const token = yield;
      this.isBetweenDeclarations = false;
      if (is(token, "]") && this.dtd.depth === 0) return;
      if (is(token, "<!ELEMENT")) yield* this.element();
      else if (is(token, "<!ATTLIST")) yield* this.attributeList();
      else if (is(token, "<!ENTITY")) yield* this.entity();
      else if (is(token, "<!NOTATION")) yield* this.notation();
      else check(false);
    }
  }

  private unqualifiedName(token: Token): string {
    check(!this.dtd.hasNamespaces || !token.text.includes(":"));
    return textOf(token, "name");
  }

  private *element(): Rule {
    this.handler = "ElementDecl";
    const name = textOf(yield, "name");
    this.listener.report("ElementDecl", [name, yield* contentModel(yield)]);
    check(is(yield, ">"));
  }

  private *attributeList(): Rule {
    const { dtd } = this;
    this.handler = dtd.takesDeclarations ? "AttlistDecl" : undefined;
    const element = textOf(yield, "name");
    for (let token = yield; !is(token, ">"); token = yield) {
      const name = textOf(token, "name");
      const type = yield* attributeType(yield);
      const mode = yield;
      const isFixed = is(mode, "#FIXED");
      const literal = isFixed ? yield : mode;
      const hasValue = isFixed || !(is(mode, "#IMPLIED") || is(mode, "#REQUIRED"));
      check(!hasValue || literal.kind === "literal");
      if (!dtd.takesDeclarations) continue;
      const isCdata = type === "CDATA";
      const value = hasValue ? dtd.attributeValue(literal.text, literal.start + 1) : undefined;
      const fallback = value === undefined || isCdata ? value : collapseSpaces(value);
      const rules = dtd.attributeRules.get(element) ?? new Map();
      dtd.attributeRules.set(element, rules);
      if (!rules.has(name)) rules.set(name, { isCdata, fallback });
      this.listener.report("AttlistDecl", [
        element,
        name,
        type,
        fallback,
        +(isFixed || is(mode, "#REQUIRED")),
      ]);
    }
  }

  private *entity(): Rule {
    const { listener, dtd } = this;
    this.handler = dtd.takesDeclarations ? "EntityDecl" : undefined;
    const first = yield;
    const isParameter = is(first, "%");
    const name = this.unqualifiedName(isParameter ? yield : first);
    const table = isParameter ? dtd.parameterEntities : dtd.entities;
    const define = (entity: Entity) => {
      if (!dtd.takesDeclarations || table.has(name) || (!isParameter && PREDEFINED_ENTITIES.has(name)))
        return;
      table.set(name, entity);
      const source = [listener.base, entity.systemId, entity.publicId, entity.notation];
      if (entity.notation === undefined || !listener.report("UnparsedEntityDecl", [name, ...source]))
        listener.report("EntityDecl", [name, +isParameter, entity.value, ...source]);
    };
    const token = yield;
    if (token.kind === "literal") {
      if (dtd.takesDeclarations) define({ value: dtd.entityValue(token.text, token.start + 1) });
    } else {
      const id = yield* externalId(token);
      const next = yield;
      if (is(next, ">")) return define(id);
      check(is(next, "NDATA") && !isParameter);
      const { handler } = this;
      const notation = this.unqualifiedName(yield);
      if (handler !== undefined && listener.handles("UnparsedEntityDecl"))
        this.handler = "UnparsedEntityDecl";
      define({ ...id, notation });
      check(is(yield, ">"));
      this.handler = handler;
      return;
    }
    check(is(yield, ">"));
  }

  /** Unlike an entity, it may have only a public identifier. */
  private *notation(): Rule {
    const { listener } = this;
    this.handler = "NotationDecl";
    const name = this.unqualifiedName(yield);
    const keyword = yield;
    check(is(keyword, "SYSTEM") || is(keyword, "PUBLIC"));
    const publicId = keyword.text === "PUBLIC" ? publicIdOf(yield) : undefined;
    const next = yield;
    const systemId = publicId !== undefined && is(next, ">") ? undefined : textOf(next, "literal");
    listener.report("NotationDecl", [name, listener.base, systemId, publicId]);
    if (systemId !== undefined) check(is(yield, ">"));
  }
}
