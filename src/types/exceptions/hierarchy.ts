// What every built-in exception type has: a docstring, and a constructor of its own to find in an MRO.

import { Exc } from "../../core/exception.ts";
import { defineType } from "../define/type.ts";
import "./base-exception.ts";
import "./group.ts";
import "./os-error.ts";
import "./members.ts";
import "./unicode-errors.ts";

const DOCS: Record<keyof typeof Exc, string> = {
  ArithmeticError: "The base of errors in arithmetic.",
  AssertionError: "An assertion was false.",
  AttributeError: "An attribute could not be read or assigned.",
  BaseException: "The base of all exceptions.",
  BaseExceptionGroup: "Several unrelated exceptions, raised together.",
  BlockingIOError: "An operation would have blocked.",
  BrokenPipeError: "The other end of a pipe is closed.",
  BufferError: "A buffer could not be used.",
  BytesWarning: "Warns of mixing bytes with str.",
  ChildProcessError: "An operation on a child process failed.",
  ConnectionAbortedError: "A connection was aborted.",
  ConnectionError: "The base of errors in connections.",
  ConnectionRefusedError: "A connection was refused.",
  ConnectionResetError: "A connection was reset.",
  DeprecationWarning: "Warns of a feature that is going away.",
  EOFError: "The input ended too soon.",
  EncodingWarning: "Warns of relying on the default encoding.",
  Exception: "The base of all exceptions that do not ask to exit.",
  FileExistsError: "The file exists already.",
  FileNotFoundError: "There is no such file.",
  FloatingPointError: "A floating-point operation failed.",
  FutureWarning: "Warns of behaviour that will change.",
  GeneratorExit: "Asks a generator to finish.",
  ImportError: "A module, or a name in it, could not be imported.",
  ImportWarning: "Warns of a likely mistake in an import.",
  IndentationError: "The indentation is wrong.",
  IndexError: "An index is out of range.",
  InterruptedError: "A signal interrupted a system call.",
  IsADirectoryError: "A directory was given where a file is needed.",
  KeyError: "A mapping has no such key.",
  KeyboardInterrupt: "The user interrupted the program.",
  LookupError: "The base of errors in looking up an index or a key.",
  MemoryError: "Memory ran out.",
  ModuleNotFoundError: "There is no such module.",
  NameError: "A name is not defined.",
  NotADirectoryError: "A file was given where a directory is needed.",
  NotImplementedError: "The operation has not been written.",
  OSError: "The base of errors from the operating system.",
  OverflowError: "A number is too large to represent.",
  PendingDeprecationWarning: "Warns of a feature that will be deprecated.",
  PermissionError: "The operation is not permitted.",
  ProcessLookupError: "There is no such process.",
  RecursionError: "The recursion limit was passed.",
  ReferenceError: "A weak proxy outlived its object.",
  ResourceWarning: "Warns of a resource that was not released.",
  RuntimeError: "An error of no other kind.",
  RuntimeWarning: "Warns of doubtful behaviour.",
  StopAsyncIteration: "Ends an asynchronous iteration.",
  StopIteration: "Ends an iteration.",
  SyntaxError: "The source is not valid Python.",
  SyntaxWarning: "Warns of doubtful syntax.",
  SystemError: "The interpreter itself went wrong.",
  SystemExit: "Asks the interpreter to exit.",
  TabError: "Tabs and spaces are mixed ambiguously.",
  TimeoutError: "The time ran out.",
  TypeError: "A value is of the wrong type.",
  UnboundLocalError: "A local variable has no value yet.",
  UnicodeDecodeError: "Bytes could not be decoded.",
  UnicodeEncodeError: "Text could not be encoded.",
  UnicodeError: "The base of errors in encoding and decoding.",
  UnicodeTranslateError: "Text could not be translated.",
  UnicodeWarning: "Warns of a problem with Unicode.",
  UserWarning: "The default category of warnings.",
  ValueError: "A value is of the right type, but unsuitable.",
  Warning: "The base of all warnings.",
  ZeroDivisionError: "The divisor is zero.",
};

for (const [name, type] of Object.entries(Exc)) {
  defineType(type, (t) => {
    const { base } = type;
    t.doc(DOCS[name as keyof typeof Exc]);
    // The files imported above have had their turn.
    if (type.tp_init === undefined) t.slots({ tp_init: base?.tp_init, tp_new: type.tp_new ?? base?.tp_new });
  });
}
