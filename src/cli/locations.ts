// Where Pyglass's own files are. Every bundle runs from dist/.

import { join } from "node:path";

export const CLI = join(__dirname, "cli.js");
export const LOGOS = join(__dirname, "logos");
export const TOUR = join(__dirname, "..", "notebooks", "00-tour.ipynb");
