// The layout of exceptions and the shells of the built-in ones (Objects/exceptions.c).
//
// A Python exception is thrown as it is. It is no JS `Error`, so throwing it captures no stack.

import type { PyTraceback } from "./frame.ts";
import { PyObject, type Value } from "./object.ts";
import type { PyTuple } from "./tuple.ts";
import { type PyType, type StaticType, staticType, TypeFlag } from "./type.ts";

export class PyException extends PyObject {
  /** See subclass-layout.ts. */
  static readonly hasManySubclasses = true;
  traceback: PyTraceback | undefined = undefined;
  context: PyException | undefined = undefined;
  cause: PyException | undefined = undefined;
  suppressContext = false;

  /** `fields` are the C members of the particular type, such as `value`, `errno` or `name`. */
  constructor(
    public args: PyTuple,
    public fields?: Record<string, Value | undefined>,
  ) {
    super();
  }
}

const flags = TypeFlag.BASETYPE | TypeFlag.HAVE_GC;
const BaseException = staticType("BaseException", PyException, { flags, basicsize: 72, hasDict: true });

/** The shell of a native exception type. Give `basicsize` when it has C members of its own. */
export function exceptionType(name: string, base: PyType, basicsize?: number): StaticType<PyException> {
  return staticType(name, PyException, { base, flags, basicsize });
}

const Exception = exceptionType("Exception", BaseException);
const ArithmeticError = exceptionType("ArithmeticError", Exception);
const ImportError = exceptionType("ImportError", Exception, 104);
const LookupError = exceptionType("LookupError", Exception);
const NameError = exceptionType("NameError", Exception, 80);
const OSError = exceptionType("OSError", Exception, 112);
const ConnectionError = exceptionType("ConnectionError", OSError);
const RuntimeError = exceptionType("RuntimeError", Exception);
const PySyntaxError = exceptionType("SyntaxError", Exception, 136);
const IndentationError = exceptionType("IndentationError", PySyntaxError);
const ValueError = exceptionType("ValueError", Exception);
const UnicodeError = exceptionType("UnicodeError", ValueError);
const Warning = exceptionType("Warning", Exception);

/** The built-in exceptions by name, as C has `PyExc_ValueError`. `ExceptionGroup` is a heap type. */
export const Exc = {
  BaseException,
  Exception,
  ArithmeticError,
  ImportError,
  LookupError,
  NameError,
  OSError,
  ConnectionError,
  RuntimeError,
  SyntaxError: PySyntaxError,
  IndentationError,
  ValueError,
  UnicodeError,
  Warning,
  BaseExceptionGroup: exceptionType("BaseExceptionGroup", BaseException, 88),
  GeneratorExit: exceptionType("GeneratorExit", BaseException),
  KeyboardInterrupt: exceptionType("KeyboardInterrupt", BaseException),
  SystemExit: exceptionType("SystemExit", BaseException, 80),
  AssertionError: exceptionType("AssertionError", Exception),
  AttributeError: exceptionType("AttributeError", Exception, 88),
  BufferError: exceptionType("BufferError", Exception),
  EOFError: exceptionType("EOFError", Exception),
  MemoryError: exceptionType("MemoryError", Exception),
  ReferenceError: exceptionType("ReferenceError", Exception),
  StopAsyncIteration: exceptionType("StopAsyncIteration", Exception),
  StopIteration: exceptionType("StopIteration", Exception, 80),
  SystemError: exceptionType("SystemError", Exception),
  TypeError: exceptionType("TypeError", Exception),
  FloatingPointError: exceptionType("FloatingPointError", ArithmeticError),
  OverflowError: exceptionType("OverflowError", ArithmeticError),
  ZeroDivisionError: exceptionType("ZeroDivisionError", ArithmeticError),
  ModuleNotFoundError: exceptionType("ModuleNotFoundError", ImportError),
  IndexError: exceptionType("IndexError", LookupError),
  KeyError: exceptionType("KeyError", LookupError),
  UnboundLocalError: exceptionType("UnboundLocalError", NameError),
  BlockingIOError: exceptionType("BlockingIOError", OSError),
  ChildProcessError: exceptionType("ChildProcessError", OSError),
  FileExistsError: exceptionType("FileExistsError", OSError),
  FileNotFoundError: exceptionType("FileNotFoundError", OSError),
  InterruptedError: exceptionType("InterruptedError", OSError),
  IsADirectoryError: exceptionType("IsADirectoryError", OSError),
  NotADirectoryError: exceptionType("NotADirectoryError", OSError),
  PermissionError: exceptionType("PermissionError", OSError),
  ProcessLookupError: exceptionType("ProcessLookupError", OSError),
  TimeoutError: exceptionType("TimeoutError", OSError),
  BrokenPipeError: exceptionType("BrokenPipeError", ConnectionError),
  ConnectionAbortedError: exceptionType("ConnectionAbortedError", ConnectionError),
  ConnectionRefusedError: exceptionType("ConnectionRefusedError", ConnectionError),
  ConnectionResetError: exceptionType("ConnectionResetError", ConnectionError),
  NotImplementedError: exceptionType("NotImplementedError", RuntimeError),
  RecursionError: exceptionType("RecursionError", RuntimeError),
  TabError: exceptionType("TabError", IndentationError),
  UnicodeDecodeError: exceptionType("UnicodeDecodeError", UnicodeError, 112),
  UnicodeEncodeError: exceptionType("UnicodeEncodeError", UnicodeError, 112),
  UnicodeTranslateError: exceptionType("UnicodeTranslateError", UnicodeError, 112),
  BytesWarning: exceptionType("BytesWarning", Warning),
  DeprecationWarning: exceptionType("DeprecationWarning", Warning),
  EncodingWarning: exceptionType("EncodingWarning", Warning),
  FutureWarning: exceptionType("FutureWarning", Warning),
  ImportWarning: exceptionType("ImportWarning", Warning),
  PendingDeprecationWarning: exceptionType("PendingDeprecationWarning", Warning),
  ResourceWarning: exceptionType("ResourceWarning", Warning),
  RuntimeWarning: exceptionType("RuntimeWarning", Warning),
  SyntaxWarning: exceptionType("SyntaxWarning", Warning),
  UnicodeWarning: exceptionType("UnicodeWarning", Warning),
  UserWarning: exceptionType("UserWarning", Warning),
};
