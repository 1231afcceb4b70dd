// The subcommands of `pyglass`.

import { Command } from "commander";

new Command("pyglass").parse();
