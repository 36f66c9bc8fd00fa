import { expect, test } from "bun:test";
import { ownSandbox, toolsIn } from "./tools.ts";

const DECLARATIONS = {
  "go/item.go": "package shop\n\ntype Item struct{ Price int }\n",
  "java/Size.java": "enum Size { SMALL }\n",
  "rust/src/token.rs": "pub enum Token { Star }\n",
};
const USES = {
  "go/use.go": "package shop\n\nvar free = Item{Price: 0}\n",
  "java/Use.java": "class Use {\n  Size size = Size.SMALL;\n}\n",
  "rust/src/lib.rs": "mod token;\nfn all() {\n    use token::Token::*;\n    vec![Star];\n}\n",
};

test("Fields and enum members have references in Go, Java and Rust", async () => {
  await using box = ownSandbox();
  const tools = toolsIn(box, box.repo("shop", { ...DECLARATIONS, ...USES }));
  const placesOf = (sites) => sites.map(({ path, line }) => `${path}:${line}`).sort();
  const places = ["go/use.go:3", "java/Use.java:2", "rust/src/lib.rs:4"];
  const { symbols } = (await tools.call("symbol", { names: ["Item.Price", "Size.SMALL", "Token.Star"] })).details;
  expect(placesOf(symbols.flatMap(({ references }) => references))).toEqual(places);

  const renamed = Object.entries(DECLARATIONS).map(([path, text]) => [path, text.replace(/Price|SMALL|Star/, "Other")]);
  tools.write(Object.fromEntries(renamed));
  expect(placesOf((await tools.call("impact")).details.broken)).toEqual(places);
});
