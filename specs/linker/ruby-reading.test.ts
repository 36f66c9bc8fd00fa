/** What the Ruby reader makes of definitions and of damaged files, and what the tools then show. */
import { expect, test } from "bun:test";
import { ruby } from "../../extensions/code/languages/ruby/index.ts";
import { kindOf } from "../../extensions/code/read/dialect.ts";
import { readFacts } from "../../extensions/code/read/syntax/read.ts";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { load } from "./cases.ts";

const read = (source: string) => readFacts(ruby.dialects[0], source);
const outline = async (source: string) =>
  (await read(source)).definitions.map(([name, kind, line, , , , signature, doc]) => [
    name,
    kind,
    line,
    signature,
    doc,
  ]);

const SHOP = `# frozen_string_literal: true
module Shop
  ##
  # Holds what is bought.
  # And more.
  class Cart < Base # not this
    LIMIT = 3
    # The owner.
    attr_reader :user
    def initialize(user,
                   size: 1)
      @user = user
    end
    class << self
      def open = new
    end
    # Adds up.
    protected def total; end
    private
    def empty?; end
  end
end
`;

test("Ruby: kinds, lines, signatures and documentation", async () => {
  expect(await outline(SHOP)).toEqual([
    ["Shop", "module", 2, "module Shop", ""],
    ["Cart", "class", 6, "class Cart < Base", "Holds what is bought."],
    ["LIMIT", "field", 7, "LIMIT = 3", ""],
    ["user", "method", 9, "attr_reader :user", "The owner."],
    ["initialize", "constructor", 10, "def initialize(user, size: 1)", ""],
    ["@user", "field", 12, "@user = user", ""],
    ["open", "method", 15, "def self.open", ""],
    ["total", "method", 18, "protected def total", "Adds up."],
    ["empty?", "method", 20, "private def empty?", ""],
  ]);
});

test("Ruby: a BOM and CRLF change nothing, and a file that is cut off anywhere is still read", async () => {
  expect(await outline(`\uFEFF${SHOP.replaceAll("\n", "\r\n")}`)).toEqual(await outline(SHOP));
  for (let end = 0; end < SHOP.length; end++) expect((await read(SHOP.slice(0, end))).definitions).toBeArray();
});

test("Ruby: a long chain, a deep literal and a long ladder are read", async () => {
  const chain = await read(`x${".next".repeat(20_000)}\ny = ${"[".repeat(3000)}${"]".repeat(3000)}`);
  expect(chain.called).toBe(" next x ");
  const ladder = await read(`def a\nif b then 1\n${"elsif b then c = yield\n".repeat(5000)}end\nend`);
  expect(ladder.called).toBe(" b ");
});

test("Ruby: files are told by their whole names too", () => {
  const paths = ["Rakefile", "a/gemfile", "a.gemspec", "config.ru", "A.RB", "Gemfile.lock", "a.html.erb", "Makefile"];
  expect(paths.filter((path) => kindOf(ruby.dialects, path))).toEqual(paths.slice(0, 5));
});

const open = load({
  aliases: {
    "a.rb": "class A\n  def area; end\n  alias size area\nend\nclass B\n  def size; end\nend",
    "b.rb": "def go(x) = x.size",
  },
  overrides: {
    "cart.rb": "class Cart\n  def paid?; end\n  def self.paid?; end\nend",
    "gift.rb": "class Gift < Cart\n  def paid?; end\nend\nclass Bulk < Cart\n  def self.paid?; end\nend",
  },
  requires: {
    "lib/shop.rb": "require 'json'\nrequire_relative 'shop/cart'\nmodule Shop\n  autoload :Till, 'shop/till'\nend",
    "lib/shop/cart.rb": "require 'json'\nrequire File.expand_path('../till', __FILE__)",
    "lib/shop/till.rb": "",
    "lib/shop/json.rb": "",
    "spec/spec_helper.rb": "require 'shop'",
    "spec/shop/cart_spec.rb": "require 'spec_helper'",
  },
});

test("Ruby: a class method and an instance method each have their own overrides", async () => {
  const { graph } = open("overrides");
  const [cart, ...methods] = graph.inFile("cart.rb");
  const namesOf = (found) => found.map(({ qualifiedName }) => qualifiedName);
  expect(namesOf(await graph.subtypes(cart))).toEqual(["Gift", "Bulk"]);
  expect(namesOf(await graph.overrides(methods[0]))).toEqual(["Gift.paid?"]);
  expect(namesOf(await graph.overrides(methods[1]))).toEqual(["Bulk.paid?"]);
});

test("Ruby: a call of an alias on an unknown receiver may reach the original", async () => {
  const { graph } = open("aliases");
  expect((await graph.callers(graph.named("area")[0])).byName).toMatchObject([{ path: "b.rb", line: 1 }]);
});

test("Ruby: a require leads along the load path", () => {
  const { graph } = open("requires");
  expect(graph.imports("lib/shop.rb")).toEqual(["lib/shop/cart.rb", "lib/shop/till.rb"]);
  expect(graph.imports("lib/shop/cart.rb")).toEqual(["lib/shop/till.rb"]);
  expect(graph.imports("spec/spec_helper.rb")).toEqual(["lib/shop.rb"]);
  expect(graph.imports("spec/shop/cart_spec.rb")).toEqual(["spec/spec_helper.rb"]);
});

test("Ruby: a method's card has the views that mention it", async () => {
  await using box = ownSandbox();
  const files = {
    "shop.rb": "module Shop\nend\n",
    "cart.rb": "module Shop\n  class Cart\n    def paid?; end\n  end\nend\n",
    "a.html.erb": "<%= cart.paid? %>\n",
    "b.html.haml": "- if cart.paid?\n",
    "c.html.slim": "= cart.paid?\n",
  };
  const { symbol, call } = toolsIn(box, box.repo("shop", files));
  const card = await symbol("Shop::Cart#paid?");
  for (const place of ["a.html.erb:1", "b.html.haml:1", "c.html.slim:1"]) expect(card).toContain(place);
  expect((await call("symbol", { names: ["Shop"] })).details.symbols).toMatchObject([{ path: "shop.rb" }]);
});
