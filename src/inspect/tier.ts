// How a function is being run: its tier, its type profile, and the JavaScript that it became.

import { RESUMABLE_FLAGS } from "../core/code.ts";
import { Routine } from "../core/function.ts";
import { hooks } from "../core/hooks.ts";
import { PyObject } from "../core/object.ts";
import { describeKinds } from "../vm/jit/kinds.ts";
import type { SiteProfile } from "../vm/jit/profile.ts";
import { Route } from "../vm/jit/routes.ts";
import type { Translation } from "../vm/jit/translate.ts";
import { tieringOf, whyInterpreted } from "../vm/tiers.ts";
import { briefRepr } from "./brief-repr.ts";
import { type InstructionFacts, instructionsOf } from "./bytecode.ts";

export interface SiteFacts extends InstructionFacts {
  /** What its operands have been. */
  readonly seen: string;
}

export interface TierFacts {
  readonly name: string;
  readonly tier: "interpreted" | "profiled" | "translated";
  readonly explanation: string;
  /** How often a translation has been given up for a new one. */
  readonly retranslations: number;
  readonly profile: readonly SiteFacts[];
  /** The latest translation, for calls if there is one, or else for a running frame. */
  readonly javascript: string | undefined;
  readonly constants: ReadonlyMap<string, string>;
}

const ROUTES: [Route, string][] = [
  [Route.INLINE | Route.STORABLE, "instance attribute"],
  [Route.METHOD | Route.FOUND_METHOD, "method"],
  [Route.GETTER, "property"],
  [Route.SHARED, "class attribute"],
  [Route.MEMBER, "slot"],
  [Route.GENERIC, "generic lookup"],
];

function describeConstant(constant: unknown): string {
  if (constant instanceof PyObject || typeof constant === "bigint" || typeof constant === "string")
    return briefRepr(constant);
  if (constant instanceof Routine) return `the routine of ${constant.code.qualname}`;
  if (Array.isArray(constant)) return `the keywords ${constant.join(", ")}`;
  const { name, constructor: layout } = constant as { name?: string; constructor: { name: string } };
  return name ? `native ${name}` : typeof constant === "function" ? "a native function" : `a ${layout.name}`;
}

function describeSite(opname: string, { left, right, ways, samples, isStubborn }: SiteProfile): string {
  const named = samples.filter((sample) => typeof sample === "object").map(describeConstant);
  const routes = ROUTES.filter(([route]) => ways & route).map(([, text]) => text);
  const kinds = [left, right].map((each) => describeKinds(each).join(" or ")).filter(Boolean);
  const seen = opname.endsWith("_ATTR")
    ? [...routes, ...named]
    : /^CALL$|_ITER$/.test(opname)
      ? named
      : kinds;
  return seen.join(", ") + (isStubborn ? " (too varied to bet on)" : "");
}

function indent(source: string): string {
  let depth = 0;
  const lines = source.split("\n").map((line) => {
    const shown = "  ".repeat(Math.max(depth - +line.startsWith("}"), 0)) + line;
    depth += +line.endsWith("{") - +line.startsWith("}");
    return shown;
  });
  return lines.join("\n");
}

export function tierFacts(routine: Routine): TierFacts {
  const tiering = tieringOf(routine);
  const isTranslated = routine.entry !== hooks.interpretCall || routine.resume !== undefined;
  const isGenerator = routine.code.flags & RESUMABLE_FLAGS;
  const translation: Translation | undefined = isGenerator
    ? tiering?.resumeSource
    : (tiering?.entrySource ?? tiering?.resumeSource);
  const profile = instructionsOf(routine.code).flatMap((instruction) => {
    const site = tiering?.profile.sites[instruction.offset];
    const seen = site === undefined ? "" : describeSite(instruction.opname, site);
    return seen === "" ? [] : [{ ...instruction, seen }];
  });
  const explanation = isTranslated
    ? "It runs as JavaScript that bets on its profile. A failed guard hands the frame back to the interpreter."
    : tiering !== undefined
      ? "The interpreter is noting what each instruction meets. A little more use, and it is translated."
      : (whyInterpreted(routine.code) ??
        "It has not yet been called, or looped, often enough to be profiled.");
  return {
    name: routine.code.qualname,
    tier: isTranslated ? "translated" : tiering === undefined ? "interpreted" : "profiled",
    explanation,
    retranslations: tiering?.generation ?? 0,
    profile,
    javascript: translation && indent(translation.source),
    constants: new Map(
      [...(translation?.constants ?? [])].map(([value, name]) => [name, describeConstant(value)]),
    ),
  };
}
