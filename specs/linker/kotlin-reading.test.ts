/** What the Kotlin reader makes of definitions, of syntax that the grammar misreads, and of damaged files. */
import { expect, test } from "bun:test";
import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { GRAMMAR_SHA256, kotlin } from "../../extensions/code/languages/kotlin/index.ts";
import { readFacts } from "../../extensions/code/read/syntax/read.ts";

const [dialect] = kotlin.dialects;
const read = (source: string) => readFacts(dialect, source);

const SHOP = `package shop
/** Holds what is bought. */
@Serializable
data class Cart<T>(@Id val limit: Int) : Base() {
    /** The sum. */
    @Transient
    var total: Int = 0
    suspend fun add(item: T,
        vararg rest: Int) { fun check() {} }
    companion object { const val MAX = 3 }
}
enum class Size { SMALL }
typealias Carts = List<Cart<Int>>
/** Shows it. */
@Preview(name = "a")
@Composable
private fun \`shows a cart\`() = Theme { }
`;

test("Kotlin: the shipped grammar is the one that the key of cached facts names", () => {
  expect(hash("sha256", readFileSync(dialect.grammar))).toBe(GRAMMAR_SHA256);
});

test("Kotlin: definitions have their kind, line, signature and doc", async () => {
  const { definitions, syntaxErrorLine } = await read(SHOP);
  expect(syntaxErrorLine).toBeUndefined();
  expect(definitions.map(([name, kind, line, , , , signature, doc]) => [name, kind, line, signature, doc])).toEqual([
    ["Cart", "class", 4, "data class Cart<T>(@Id val limit: Int) : Base()", "Holds what is bought."],
    ["limit", "field", 4, "val limit: Int", ""],
    ["total", "field", 7, "var total: Int = 0", "The sum."],
    ["add", "method", 8, "suspend fun add(item: T, vararg rest: Int)", ""],
    ["check", "function", 9, "fun check()", ""],
    ["Companion", "class", 10, "companion object", ""],
    ["MAX", "field", 10, "const val MAX = 3", ""],
    ["Size", "enum", 12, "enum class Size", ""],
    ["SMALL", "enum member", 12, "SMALL", ""],
    ["Carts", "type", 13, "typealias Carts = List<Cart<Int>>", ""],
    ["shows a cart", "function", 17, "private fun `shows a cart`()", "Shows it."],
  ]);
});

test.each([
  "@Preview\n@Composable\nprivate fun a() { Theme { } }",
  '@Suppress("x") annotation class A',
  "class A { companion object { fun a() = 1 } }",
  "class A(b: B) : B by b {\n  init { }\n}",
  "class A\n@Inject internal constructor(val b: B) {\n}",
  "class A {\n  var b: Int\n    @Synchronized get() = 1\n    @Synchronized set(value) {}\n}",
  "class A {\n  val b: Flow<Int>\n    field = MutableStateFlow(1)\n}",
  "fun a(where: B?) {\n  val b = 1\n  where?.let { }\n}",
  'fun a() {\n  val b = 1\n  get("/") { }\n  set(1, 2)\n}',
  "fun a(b: @Composable (() -> Unit)) { }",
  "fun a() = when (b) {\n  is B if b.c -> 1\n  else -> 2\n}",
  "context(log: Log)\nfun a() { }",
  'val a = $$"b"',
])("Kotlin: valid syntax that the grammar stumbles over: %j", async (code) => {
  const { definitions, syntaxErrorLine } = await read(`${code}\nfun after() {}`);
  expect(syntaxErrorLine).toBeUndefined();
  expect(definitions.filter(([, , , , , owner]) => owner < 0).map(([name]) => name.toLowerCase())).toEqual([
    "a",
    "after",
  ]);
});

test("Kotlin: a masked annotation is still a use", async () => {
  const { used } = await read("@Preview(Phone::class)\n@Composable\nprivate fun a() { Theme { } }\nfun b() {}");
  expect(used).toBe(" Composable Phone Preview ");
});

test("Kotlin: hundreds of annotated functions are all read, with their annotations", async () => {
  const { definitions, used } = await read("@Preview(Phone::class)\nprivate fun a() { }\n".repeat(300));
  expect([definitions.length, used]).toEqual([300, " Phone Preview "]);
});

test("Kotlin: a file that is cut off anywhere still gives facts", async () => {
  for (let end = 0; end < SHOP.length; end++) expect((await read(SHOP.slice(0, end))).definitions).toBeArray();
});
