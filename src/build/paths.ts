// Where the build writes, relative to the root of the repository.

/** What is shipped. */
export const DIST = "dist";

/** The build's own scripts and caches. */
export const SCRATCH = ".build";
