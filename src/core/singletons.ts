// None, NotImplemented and Ellipsis.

import { PyObject, type Value } from "./object.ts";
import { staticType } from "./type.ts";

class PyNone extends PyObject {}
class PyNotImplemented extends PyObject {}
class PyEllipsis extends PyObject {}

export const noneType = staticType("NoneType", PyNone);
export const notImplementedType = staticType("NotImplementedType", PyNotImplemented);
export const ellipsisType = staticType("ellipsis", PyEllipsis);

export const None: PyObject = new PyNone();
export const NotImplemented: PyObject = new PyNotImplemented();
export const Ellipsis: PyObject = new PyEllipsis();

export function unlessNone<T extends Value>(value: T | undefined): T | undefined {
  return value === None ? undefined : value;
}
