import * as fc from "fast-check";
import { Layout } from "../../src/session/pretty/layout.ts";

function render(value, width) {
  const layout = new Layout(width);
  const add = (item) => {
    if (!Array.isArray(item)) return layout.text(String(item));
    layout.begin(1, "[");
    item.forEach((child, index) => {
      if (index > 0) {
        layout.text(",");
        layout.breakable();
      }
      add(child);
    });
    layout.end("]");
  };
  add(value);
  return layout.render();
}

test("outer groups break first, and the text after a group counts towards its line", () => {
  const value = [
    [1, 2],
    [3, 4],
  ];
  expect(render(value, 16)).toBe("[[1, 2], [3, 4]]");
  expect(render(value, 15)).toBe("[[1, 2],\n [3, 4]]");
  expect(render(value, 7)).toBe("[[1,\n  2],\n [3,\n  4]]");
});

test("only white space changes, and a line overflows only if it cannot be broken", () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof({ maxDepth: 4 }, fc.nat(999), fc.array(tie("tree"), { maxLength: 5 })),
  }));
  const property = fc.property(tree, fc.integer({ min: 5, max: 60 }), (value, width) => {
    const text = render(value, width);
    expect(text.replace(/\s/g, "")).toBe(JSON.stringify(value));
    expect(text.split("\n").filter((line) => line.length > width && line.includes(", "))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
