// How the kernel describes itself to front ends.

import { version } from "../../package.json";
import { PYTHON_VERSION } from "../modules/startup/config.ts";
import type { JsonObject } from "../session/thread/protocol.ts";
import { PROTOCOL_VERSION } from "./wire.ts";

export const KERNEL_INFO: JsonObject = {
  status: "ok",
  protocol_version: PROTOCOL_VERSION,
  implementation: "pyglass",
  implementation_version: version,
  banner: `Pyglass ${version}: Python ${PYTHON_VERSION}, open to view. %lsmagic lists the magics.`,
  language_info: {
    name: "python",
    version: PYTHON_VERSION,
    mimetype: "text/x-python",
    file_extension: ".py",
    pygments_lexer: "ipython3",
    codemirror_mode: { name: "ipython", version: 3 },
    nbconvert_exporter: "python",
  },
  help_links: [{ text: "Python Reference", url: "https://docs.python.org/3.12" }],
  supported_features: [],
  debugger: false,
};
