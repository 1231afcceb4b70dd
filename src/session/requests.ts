// Answers the kernel's requests, from the point of view of the shell.

import { asException, ignoring } from "../core/errors.ts";
import { Exc, type PyException } from "../core/exception.ts";
import { rememberUncaught } from "../modules/sys/errors.ts";
import { fromForeign, lengthOf, unitIndexOf } from "../unicode/text.ts";
import { deliverToComm, openComm, openComms } from "./comms.ts";
import { complete } from "./editing/complete.ts";
import { helpAt } from "./editing/help.ts";
import { isComplete } from "./editing/is-complete.ts";
import { publish } from "./frontend.ts";
import { runLineMagic } from "./magics/dispatch.ts";
import { usageErrorType } from "./magics/registry.ts";
import { bundleOf } from "./rich-output.ts";
import type { Shell } from "./shell.ts";
import { isNumbered, type JsonObject, type RequestType, type SessionRequest } from "./thread/protocol.ts";
import { describeError } from "./traceback.ts";

type Handlers = {
  [Type in RequestType]: (request: SessionRequest<Type>, shell: Shell) => JsonObject | undefined;
};

/** Jupyter counts the cursor's position in characters. */
function codeAndCursor({
  content,
}: SessionRequest<"complete_request" | "inspect_request">): [string, number] {
  const code = fromForeign(content.code);
  return [code, unitIndexOf(code, content.cursor_pos)];
}

const HANDLERS: Handlers = {
  execute_request: execute,
  complete_request(request, shell) {
    const [code, cursor] = codeAndCursor(request);
    const { typed, matches } = complete(code.slice(0, cursor), shell);
    const end = lengthOf(code.slice(0, cursor));
    const start = end - lengthOf(typed);
    return {
      matches: matches.map(({ text }) => text),
      cursor_start: start,
      cursor_end: end,
      metadata: { _jupyter_types_experimental: matches.map((match) => ({ ...match, start, end })) },
    };
  },
  inspect_request(request, shell) {
    const help = helpAt(...codeAndCursor(request), request.content.detail_level === 1, shell);
    const data: JsonObject = help === undefined ? {} : { "text/plain": help };
    return { found: help !== undefined, data, metadata: {} };
  },
  is_complete_request: ({ content }, shell) => isComplete(fromForeign(content.code), shell),
  history_request: ({ content }, shell) => ({ history: shell.history.query(content) }),
  comm_info_request: ({ content }) => ({ comms: openComms(content.target_name) }),
  comm_open: (request) => void openComm(request),
  comm_msg: (request) => void deliverToComm(request),
  comm_close: (request) => void deliverToComm(request),
};

/** Never throws: even a fault of ours becomes an error in the reply. */
export function answer(request: SessionRequest, shell: Shell): JsonObject {
  try {
    const handler = HANDLERS[request.type];
    return { status: "ok", ...handler(request as never, shell) };
  } catch (thrown) {
    const error = describeError(asException(thrown));
    // These have no reply, or are expected to show their errors.
    if (!request.type.endsWith("_request") || request.type === "execute_request")
      publish({ type: "error", content: error });
    return { status: "error", execution_count: shell.count, ...error };
  }
}

function execute({ content }: SessionRequest<"execute_request">, shell: Shell): JsonObject {
  const code = fromForeign(content.code);
  const silent = content.silent === true;
  const storeHistory = isNumbered(content);
  if (storeHistory) shell.count++;

  shell.allowsInput = content.allow_stdin === true;
  const error = shell.runCell(code, { silent, storeHistory });
  const outcome = error
    ? reportError(error, silent)
    : { user_expressions: evaluateAll(content.user_expressions, shell) };
  if (error?.traceback && shell.debugsErrors && shell.allowsInput)
    ignoring(Exc.BaseException, () => runLineMagic(shell, "debug", ""));
  shell.allowsInput = false;
  return { ...outcome, execution_count: shell.count, payload: shell.payloads.splice(0) };
}

function reportError(error: PyException, silent: boolean): JsonObject {
  const description = describeError(error);
  if (error.type === usageErrorType) {
    publish({ type: "stream", content: { name: "stderr", text: `UsageError: ${description.evalue}\n` } });
  } else if (!silent) {
    publish({ type: "error", content: description });
  }
  rememberUncaught(error);
  return { status: "error", ...description };
}

function evaluateAll(expressions: unknown, shell: Shell): JsonObject {
  const evaluate = (expression: unknown): JsonObject => {
    try {
      return { status: "ok", ...bundleOf(shell.evaluate(fromForeign(String(expression)))) };
    } catch (thrown) {
      return { status: "error", ...describeError(asException(thrown)) };
    }
  };
  return Object.fromEntries(
    Object.entries(expressions ?? {}).map(([name, expression]) => [name, evaluate(expression)]),
  );
}
