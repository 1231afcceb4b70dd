const { availableParallelism } = require("node:os");

/** @type {import("jest").Config} */
module.exports = {
  roots: ["<rootDir>/test"],
  testMatch: ["**/*.test.ts"],
  // These need Jupyter and a browser: `npm run test:jupyter` runs them.
  testPathIgnorePatterns: ["<rootDir>/test/jupyter/"],
  testTimeout: 120_000,
  // By default jest leaves one core idle, which is half of a small machine.
  maxWorkers: Math.min(availableParallelism(), 4),
  transform: {
    "\\.[jt]sx?$": [
      "@swc/jest",
      {
        jsc: {
          target: "esnext",
          transform: {
            useDefineForClassFields: false,
            react: { runtime: "automatic", importSource: "preact" },
          },
        },
      },
    ],
  },
  // These are published only as ES modules.
  transformIgnorePatterns: ["/node_modules/(?!(commander|fast-check|pure-rand|uuid)/)"],
};
