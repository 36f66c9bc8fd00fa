/** What the C# reader makes of definitions, of syntax that the grammar lacks, and of damaged files. */
import { expect, test } from "bun:test";
import { csharp } from "../../extensions/code/languages/csharp/index.ts";
import { readFacts } from "../../extensions/code/read/syntax/read.ts";

const read = (source: string) => readFacts(csharp.dialects[0], source);

const SHOP = `namespace Shop;
/// <summary>
/// Holds what a <see cref="Customer"/> buys.
/// </summary>
[Serializable]
public sealed class Cart<T>(int limit) : ICart where T : class
{
    /// <summary>The sum.</summary>
    [JsonIgnore]
    public decimal Total { get; init; }
    public decimal Tax
    {
        get { return Total / 5; }
    }
    public event Action Changed;
    static Cart() {}
    public Cart() : this(1) {}
    ~Cart() {}
    public T this[int at] => items[at];
    public static Cart<T> operator +(Cart<T> a, T b) => a;
    [Obsolete("no")] public async Task AddAsync(T item,
        params int[] rest) { void Check() {} }
}
public record struct Line(int Count);
public delegate void Handler(Line line);
enum State { Open }
`;

test("C#: kinds, lines, signatures and documentation", async () => {
  const { definitions } = await read(SHOP);
  expect(
    definitions.map(([name, kind, line, start, , , signature, doc]) => [name, kind, line, start, signature, doc]),
  ).toEqual([
    [
      "Cart",
      "class",
      6,
      5,
      "public sealed class Cart<T>(int limit) : ICart where T : class",
      "Holds what a Customer buys.",
    ],
    ["Total", "property", 10, 9, "public decimal Total { get; init; }", "The sum."],
    ["Tax", "property", 11, 11, "public decimal Tax", ""],
    ["Changed", "field", 15, 15, "public event Action Changed", ""],
    ["static Cart", "method", 16, 16, "static Cart()", ""],
    ["Cart", "constructor", 17, 17, "public Cart()", ""],
    ["~Cart", "method", 18, 18, "~Cart()", ""],
    ["this[]", "method", 19, 19, "public T this[int at]", ""],
    ["operator +", "method", 20, 20, "public static Cart<T> operator +(Cart<T> a, T b)", ""],
    ["AddAsync", "method", 21, 21, "public async Task AddAsync(T item, params int[] rest)", ""],
    ["Check", "function", 22, 22, "void Check()", ""],
    ["Line", "struct", 24, 24, "public record struct Line(int Count)", ""],
    ["Count", "field", 24, 24, "int Count", ""],
    ["Handler", "type", 25, 25, "public delegate void Handler(Line line)", ""],
    ["State", "enum", 26, 26, "enum State", ""],
    ["Open", "enum member", 26, 26, "Open", ""],
  ]);
});

test.each([
  "List<int> a = []; Mark([], b ?? []);",
  "int[] a = [\n  Mark(),\n];",
  "void F(params ReadOnlySpan<int> rest) => Mark();",
  "a?.B = Mark();",
  "int F() =>\n#if A\n  1;\n#else\n  Mark();\n#endif\n",
  "all[key] = [type]; Mark();",
])("C#: valid syntax that the grammar stumbles over: %j", async (body) => {
  const facts = await read(`class A { void Go() { ${body} } }`);
  expect([facts.syntaxErrorLine, facts.called]).toEqual([undefined, " Mark "]);
});

test("C#: a file that is cut off anywhere still gives facts", async () => {
  const source = `${SHOP}#if A\nvar (a, b) = from x in new C { D = { [1] = new() } } select x is { E.F: var g };\n#else\n`;
  for (let end = 0; end < source.length; end += 3)
    expect(await read(source.slice(0, end))).toHaveProperty("definitions");
});
