import { expect, test } from "bun:test";
import { filesOf, repositories } from "./support.ts";

const repository = repositories();

test("A definition's row says what it is, without annotations or a nameless export", async () => {
  const { map } = repository({
    "web/Card.vue": "<script>\nexport default defineComponent({})\n</script>\n",
    "web/page.js": "import Card from './Card.vue'\nshow(Card)\n",
    "src/main/Pet.java": '@Entity @Table(name = "pets") public class Pet {}\n',
    "src/main/Shop.java": "class Shop { Pet pet; }\n",
    "src/test/PetTest.java": "class PetTest {}\n",
  });
  const text = await map();
  expect(text).toContain("  web/Card.vue (1) | default export\n");
  expect(text).toContain("Pet (1) | public class Pet\n");
  expect(text).toContain("Tests, 1 file: src/test/ (1)");
});

test("A class of a library that Ruby code reopens makes no dependency", async () => {
  const { map } = repository({
    "config/console.rb": "module Rails\n  def self.admin; end\nend\n",
    "config/base.rb": "class ActiveRecord::Base\n  def self.admin; end\nend\n",
    "lib/price.rb": "class Price\nend\n",
    "app/shop.rb": "Rails.env\nPrice.new(ActiveRecord::Base)\n",
  });
  expect((await map()).split("\n")).toContain("app/ 1 file, 2 lines; uses lib/ (1)");
});

test("Folders that lie deep in a package name the way to them once", async () => {
  const { map } = repository({
    "core/build.gradle.kts": "",
    ...filesOf(6, (at) => ({ [`core/src/main/org/shop/part${at}/A.kt`]: `class A${at}\n` })),
    ...filesOf(6, (at) => ({ [`web/page${at}.js`]: "show()\n" })),
  });
  expect(await map()).toContain("holds in src/main/org/shop/: part0/ (1), part1/ (1)");
});

test("A group of cycles without room for one says how to see them", async () => {
  const { map } = repository(filesOf(40, (at) => ({ [`ring/r${at}.py`]: `from . import r${(at + 1) % 40}\n` })));
  const text = await map({ show: ["cycles"], budget: 200 });
  expect(text).toStartWith("Import cycles (0 of 1), in 1 tangle of 40 files. A larger budget lists them.\n");
});

test("Tests and generated files are told by the folder that has most of them", async () => {
  const { map } = repository({
    ...filesOf(3, (at) => ({ [`web/src/client/part${at}.js`]: "// @generated\n", [`api/part${at}.js`]: "" })),
    "web/src/tree.js": "// @generated\n",
    "web/src/page.js": "",
    "api/part0.test.js": "",
  });
  expect(await map()).toContain("\nTests, 1 file: api/ (1)\nGenerated, 4 files: web/src/client/ (3), web/ (1)");
});

test("Rust's attributes make no program, and an import for tests makes no cycle", async () => {
  const { map, cycles, write } = repository({
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/lib.rs": "#![allow(warnings)]\nmod cart;\nmod price;\n",
    "src/cart.rs": "#[cfg(test)]\r\nuse crate::{\r\n    price::Price,\r\n};\r\npub struct Cart;\r\n",
    "src/price.rs": "#[cfg(test)]\nuse std::fmt;\nuse crate::cart::Cart;\npub struct Price;\n",
  });
  expect(await map()).toEndWith("Entry points:\n  exports (1): src/lib.rs (shop)");
  expect(await cycles()).toEqual({});
  write({ "src/cart.rs": "use crate::price::Price;\npub struct Cart;\n" });
  expect(await cycles()).toEqual({ eager: ["src/cart.rs:1 src/price.rs:3"] });
});

test.each(["@shop/cart", "Shop/Cart", "shop\\cart\\"])("The path %s finds its folder", async (path) => {
  const { map } = repository({ "shop/cart/a.js": "", "shop/b.js": "" });
  expect(await map({ path })).toStartWith("shop/cart/ 1 file");
});

test("The product's programs come before its scripts", async () => {
  const program = "#!/usr/bin/env node\n";
  const { map } = repository({ "scripts/release.js": program, "server/src/start.js": program });
  expect(await map()).toContain("main (2): server/src/start.js, scripts/release.js");
});
