// `open`, which stacks the three layers of a file, and the `_io` module (Modules/_io/_iomodule.c).

import { valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str } from "../../core/str.ts";
import { callMethod, setAttr } from "../../protocols/attribute.ts";
import { hasIndex } from "../../protocols/convert.ts";
import { badArgument } from "../../types/define/converters.ts";
import { defineModule } from "../../types/define/module.ts";
import { fspath } from "../os/paths.ts";
import { config } from "../startup/config.ts";
import {
  bufferedIOBaseType,
  DEFAULT_BUFFER_SIZE,
  ioBaseType,
  rawIOBaseType,
  runBoth,
  textIOBaseType,
  unsupportedOperationType,
} from "./base.ts";
import {
  bufferedPairType,
  bufferedRandomType,
  bufferedReaderType,
  bufferedWriterType,
  initBuffered,
  PyBufferedRandom,
  PyBufferedReader,
  PyBufferedWriter,
} from "./buffered.ts";
import { bytesIOType } from "./bytes-io.ts";
import { fileIOType, initFileIO, PyFileIO } from "./file-io.ts";
import { newlineDecoderType } from "./newlines.ts";
import { stringIOType } from "./string-io.ts";
import { PyTextStream } from "./text-stream.ts";
import { initTextWrapper, textWrapperType, warnOfDefaultEncoding } from "./text-wrapper.ts";

interface TextOptions {
  encoding?: string;
  errors?: string;
  newline?: string;
}

function checkMode(mode: string, buffering: number, { encoding, errors, newline }: TextOptions): void {
  if (mode.includes("\0")) throw valueError("embedded null character");
  if (/[^rwxabt+]|(.).*\1/.test(mode)) throw valueError(`invalid mode: '${mode}'`);
  const isBinary = mode.includes("b");
  if (isBinary && mode.includes("t")) throw valueError("can't have text and binary mode at once");
  if (/[rwxa].*[rwxa]/.test(mode)) throw valueError("must have exactly one of create/read/write/append mode");
  if (!isBinary) return;
  if (encoding !== undefined) throw valueError("binary mode doesn't take an encoding argument");
  if (errors !== undefined) throw valueError("binary mode doesn't take an errors argument");
  if (newline !== undefined) throw valueError("binary mode doesn't take a newline argument");
  if (buffering === 1)
    hooks.warn(
      Exc.RuntimeWarning,
      "line buffering (buffering=1) isn't supported in binary mode, the default buffer size will be used",
    );
}

/** Only the FileIO needs a finaliser: what the upper layers hold is looked after by os/unclosed.ts. */
function addLayers(raw: PyFileIO, mode: string, buffering: number, text: TextOptions): Value {
  const isBinary = mode.includes("b");
  if (buffering === 0) {
    if (isBinary) return raw;
    throw valueError("can't have unbuffered text I/O");
  }
  const { readable, writable } = raw;
  const layout = readable && writable ? PyBufferedRandom : readable ? PyBufferedReader : PyBufferedWriter;
  const size = buffering > 1 ? buffering : DEFAULT_BUFFER_SIZE;
  const buffered = initBuffered(new layout(), raw, size, readable, writable);
  if (isBinary) return buffered;
  const stream = new PyTextStream();
  const byLine = buffering === 1 || (buffering < 0 && raw.file.isTerminal);
  initTextWrapper(stream, buffered, text.encoding, text.errors, text.newline, byLine, false);
  setAttr(stream, "mode", str(mode));
  return stream;
}

export function openFile(
  file: Value,
  mode: string,
  buffering = -1,
  text: TextOptions = {},
  closefd = true,
  opener: Value = None,
): Value {
  const name = hasIndex(file) ? file : fspath(file);
  checkMode(mode, buffering, text);
  const raw = instantiate(fileIOType, PyFileIO);
  initFileIO(raw, name, mode.replace(/[bt]/g, ""), closefd, opener);
  try {
    return addLayers(raw, mode, buffering, text);
  } catch (thrown) {
    runBoth(
      () => {
        throw thrown;
      },
      () => callMethod(raw, "close"),
    );
    throw thrown;
  }
}

defineModule("_io", "Streams: files, buffers and text. Use them through the io module.", (m) => {
  m.types(
    ioBaseType,
    rawIOBaseType,
    bufferedIOBaseType,
    textIOBaseType,
    fileIOType,
    bytesIOType,
    stringIOType,
  );
  m.types(
    bufferedReaderType,
    bufferedWriterType,
    bufferedRandomType,
    bufferedPairType,
    textWrapperType,
    newlineDecoderType,
  );
  m.types(unsupportedOperationType(), Exc.BlockingIOError);
  m.attributes({ DEFAULT_BUFFER_SIZE });

  m.function(
    "open(file, mode: str = 'r', buffering: int = -1, encoding: str? = None, errors: str? = None, newline: str? = None, closefd: bool = True, opener=None)",
    "Open a file and return a stream.\n\nThe mode is 'r' to read, 'w' to replace, 'x' to create or 'a' to append,\nwith '+' to both read and write, and 'b' for bytes in place of text.",
    (file, mode, buffering, encoding, errors, newline, closefd, opener) =>
      openFile(file, mode, buffering, { encoding, errors, newline }, closefd, opener),
  );
  m.function("open_code(path)", "Open a file that holds code to run.", (path) => {
    if (!isStr(path)) throw badArgument("open_code() argument 'path'", "str", path);
    return openFile(path, "rb");
  });
  m.function(
    "text_encoding(encoding, stacklevel: int = 2, /)",
    "The encoding, or the default one for None.",
    (encoding, stackLevel) => {
      if (encoding !== None) return encoding;
      warnOfDefaultEncoding(stackLevel);
      return config.utf8Mode ? "utf-8" : "locale";
    },
  );
});
