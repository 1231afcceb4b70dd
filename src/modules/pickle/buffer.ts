// PickleBuffer: memory that protocol 5 may pass outside the pickle (Objects/picklebufobject.c).

import { newError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyObject } from "../../core/object.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { defineType } from "../../types/define/type.ts";
import { newMemoryView, type PyMemoryView } from "../../types/memoryview/view.ts";

export class PyPickleBuffer extends PyObject {
  constructor(readonly view: PyMemoryView) {
    super();
  }

  get heldView(): PyMemoryView {
    if (this.view.isReleased) throw valueError("operation forbidden on released PickleBuffer object");
    return this.view;
  }
}

export const pickleBufferType = staticType("pickle.PickleBuffer", PyPickleBuffer, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 104,
  hasWeakrefs: true,
});

defineType(pickleBufferType, (t) => {
  t.doc("A buffer that may be pickled out of band.");
  t.slots({ bf_getbuffer: ({ heldView }) => ({ ...getBuffer(heldView), owner: heldView.loan.owner }) });
  t.onNew("PickleBuffer(buffer, /)", (_type, buffer) => new PyPickleBuffer(newMemoryView(buffer)));
  t.method("release()", "Give the memory back to its owner.", (self) => self.view.release());

  t.method("raw()", "A flat view of the bytes.", ({ heldView: view }) => {
    if (!view.isContiguous("C"))
      throw newError(Exc.BufferError, "cannot extract raw buffer from non-contiguous buffer");
    return view.derive({ shape: [view.byteCount], strides: [1], format: "B", itemsize: 1 });
  });
});
