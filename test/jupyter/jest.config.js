const { testPathIgnorePatterns: _, ...common } = require("../../jest.config.js");

/** @type {import("jest").Config} */
module.exports = {
  ...common,
  rootDir: "../..",
  roots: ["<rootDir>/test/jupyter"],
  globalSetup: "<rootDir>/test/jupyter/environment.ts",
  testTimeout: 600_000,
};
