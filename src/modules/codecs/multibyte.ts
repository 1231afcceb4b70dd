// `_multibytecodec` and the `_codecs_jp` family (Modules/cjkcodecs). None of our character sets has
// shift states, so the only state is the start of a character that a decoder is still waiting on.

import { PyBytes } from "../../core/bytes.ts";
import { newError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { forEach } from "../../protocols/iteration.ts";
import { strText } from "../../protocols/text.ts";
import { concatBytes } from "../../types/bytes/raw.ts";
import { encodeCharacters } from "../../types/codecs/recovery.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType, type TypeBuilder } from "../../types/define/type.ts";
import { Alphabet, splitLines } from "../../types/str/split.ts";
import { lengthOf } from "../../unicode/text.ts";
import { CHARSET_MODULES, type Charset, findCharset } from "./cjk-charsets.ts";

class PyMultibyteCodec extends PyObject {
  constructor(readonly charset: Charset) {
    super();
  }
}

/** An incremental encoder or decoder, or with a `stream` a writer or a reader. */
class PyMultibyteCoder extends PyObject {
  pending: Uint8Array = new Uint8Array(0);

  constructor(
    readonly charset: Charset,
    public errors: string,
    readonly stream: Value = None,
  ) {
    super();
  }

  encode(input: Value): PyBytes {
    return new PyBytes(encodeCharacters(strText(input), this.errors, this.charset));
  }

  decode(input: Uint8Array, isFinal: boolean): string {
    const bytes = concatBytes(this.pending, input);
    const { text, position } = this.charset.decode(bytes, this.errors, isFinal);
    this.pending = bytes.slice(position);
    return text;
  }

  /** Reads on past `size` bytes until there is a whole character. */
  read(method: "read" | "readline", size: number): string {
    for (let wanted = size; wanted !== 0; wanted = 1) {
      const bytes = CONVERTERS.bytes(
        callMethod(this.stream, method, wanted < 0 ? [] : [wanted]),
        "the stream's data",
      ).bytes;
      const isFinal = bytes.length === 0 || wanted < 0;
      const text = this.decode(bytes, isFinal);
      if (isFinal || text !== "") return text;
    }
    return "";
  }
}

const coderType = (name: string) =>
  staticType(`_multibytecodec.Multibyte${name}`, class extends PyMultibyteCoder {}, {
    flags: TypeFlag.BASETYPE,
    basicsize: 64,
  });

const codecType = staticType("_multibytecodec.MultibyteCodec", PyMultibyteCodec, { basicsize: 32 });
const encoderType = coderType("IncrementalEncoder");
const decoderType = coderType("IncrementalDecoder");
const readerType = coderType("StreamReader");
const writerType = coderType("StreamWriter");

defineModule("_multibytecodec", "The classes behind the Chinese, Japanese and Korean codecs.", (m) =>
  m.types(encoderType, decoderType, readerType, writerType),
);

for (const module of CHARSET_MODULES) {
  defineModule(module, "Multibyte codecs.", (m) => {
    m.function("getcodec(encoding: str, /)", "The codec with this name.", (name) => {
      const charset = findCharset(module, name);
      if (charset === undefined)
        throw newError(Exc.LookupError, `Pyglass does not have the encoding ${name}`);
      return new PyMultibyteCodec(charset);
    });
  });
}

defineType(codecType, (t) => {
  t.method(
    "encode(input, errors: str? = None)",
    "The text as bytes, and its length.",
    ({ charset }, input, errors = "strict") => {
      const text = strText(input);
      return new PyTuple([new PyBytes(encodeCharacters(text, errors, charset)), lengthOf(text)]);
    },
  );
  t.method(
    "decode(input: buffer, errors: str? = None)",
    "The bytes as text, and their length.",
    ({ charset }, input, errors = "strict") =>
      new PyTuple([str(charset.decode(input, errors, true).text), input.length]),
  );
});

function newCoder(type: PyType, errors = "strict", stream?: Value): Value {
  const codec = getAttr(type, "codec");
  if (!(codec instanceof PyMultibyteCodec)) throw typeError("codec is unexpected type");
  return instantiate(type, PyMultibyteCoder, codec.charset, errors, stream);
}

function defineCoder(t: TypeBuilder<PyMultibyteCoder>, hasStream: boolean): void {
  if (hasStream)
    t.onNew("Stream(stream, errors: str = ?)", (type, stream, errors) => newCoder(type, errors, stream));
  else t.onNew("Incremental(errors: str = ?)", newCoder);
  if (hasStream) t.member("stream", (self) => self.stream);
  // The Python bases' `__init__` must not run.
  t.slots({ tp_init: () => undefined });
  t.getset(
    "errors",
    (self) => str(self.errors),
    (self, errors) => {
      if (errors === undefined) throw newError(Exc.AttributeError, "cannot delete attribute");
      self.errors = CONVERTERS.str(errors, "errors");
    },
  );
  t.method("reset()", "Forget any unfinished character.", (self) => {
    self.pending = new Uint8Array(0);
  });
}

defineType(encoderType, (t) => {
  defineCoder(t, false);
  t.method("encode(input, final: bool = False)", "The text as bytes.", (self, input) => self.encode(input));
  t.method("getstate()", "The state, which is always 0.", () => 0);
  t.method("setstate(state: index, /)", "Restore the state.", () => None);
});

defineType(decoderType, (t) => {
  defineCoder(t, false);
  t.method("decode(input: buffer, final: bool = False)", "The text so far.", (self, input, isFinal) =>
    str(self.decode(input, isFinal)),
  );
  t.method(
    "getstate()",
    "The bytes of the unfinished character, and 0.",
    (self) => new PyTuple([new PyBytes(self.pending), 0]),
  );
  t.method("setstate(state: tuple, /)", "Restore the state.", (self, state) => {
    self.pending = CONVERTERS.bytes(state.items[0] ?? None, "setstate() argument").bytes;
  });
});

defineType(readerType, (t) => {
  defineCoder(t, true);
  t.method("read(size: ssize? = None, /)", "The text of about that many bytes.", (self, size = -1) =>
    str(self.read("read", size)),
  );
  t.method("readline(size: ssize? = None, /)", "The next line.", (self, size = -1) =>
    str(self.read("readline", size)),
  );
  t.method(
    "readlines(size: ssize? = None, /)",
    "The remaining lines.",
    (self, size = -1) => new PyList(splitLines(self.read("read", size), true, Alphabet.UNICODE).map(str)),
  );
});

defineType(writerType, (t) => {
  defineCoder(t, true);
  const write = (self: PyMultibyteCoder, text: Value): void =>
    void callMethod(self.stream, "write", [self.encode(text)]);
  t.method("write(text, /)", "Write the text's bytes.", write);
  t.method("writelines(lines, /)", "Write each text's bytes.", (self, lines) =>
    forEach(lines, (line) => write(self, line)),
  );
});
