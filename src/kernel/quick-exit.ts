// Ends the process without first taking the worker apart.
//
// `process.exit` waits for V8's background compiler and frees the worker's heap page by page, which after
// a real program takes 10 to 30 ms. WASI's `proc_exit` is Node's only way to the C library's `exit`.

/** Nothing may be waiting in a Node stream. Python writes straight to its descriptors. */
export function exitQuickly(status: number): void {
  try {
    const { WASI } = require("node:wasi") as typeof import("node:wasi");
    const wasi = new WASI({ version: "preview1", returnOnExit: false });
    wasi.initialize({ exports: { memory: new WebAssembly.Memory({ initial: 0, maximum: 0 }) } });
    wasi.wasiImport.proc_exit(status >>> 0);
  } catch {
    // Under `ulimit -v` there is no address space for a WebAssembly memory.
    process.exit(status);
  }
}
