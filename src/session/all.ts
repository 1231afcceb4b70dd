// Every file that defines a magic, a module or a part of `pyglass`. Importing it registers what it defines.

import "./magics/autoreload.ts";
import "./magics/settings.ts";
import "./dialects/dialect-type.ts";
import "./dialects/magic.ts";
import "./magics/native.ts";
import "./comms.ts";
import "./editing/help.ts";
import "./ipython/module.ts";
import "./magics/commands.ts";
import "./magics/files.ts";
import "./magics/namespace.ts";
import "./magics/output.ts";
import "./magics/pip.ts";
import "./magics/timing.ts";
import "./pretty/printer-type.ts";
import "./pyglass-module.ts";
import "./views/autoview.ts";
import "./views/show.ts";
import "./views/source-views.ts";
import "./views/run-views.ts";
import "./views/object-views.ts";
