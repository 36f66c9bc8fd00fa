/** What the tools make of C#'s properties, of methods that hide others, and of edits during a session. */
import { expect, test } from "bun:test";
import { expectBroken } from "../cgc-broken/cases.ts";
import { ownSandbox, toolsIn } from "../cgc-graph-tools/tools.ts";
import { checkLinks, load } from "./cases.ts";

checkLinks({
  "the result of a switch arm, and a variable named async": {
    "a.cs": `class Order { public void Ship() {} }
class Parcel { public void Ship() {} }
record Customer(Order Latest);
class Use {
  void Go(object o, bool async) {
    var order = o switch { Customer c => c.Latest, _ => null };
    form.InBackground = async;
    order.Ship(); // => Order.Ship
  }
}`,
  },
});

const SHOP = {
  "Cart.cs": `static class Tax { public static int Rate() => 1; }
interface IPriced { int Total { get; } }
class Cart : IPriced {
  public int Total { get { return Tax.Rate(); } }
  public int Count => 2;
}
`,
  "Till.cs": `class Till {
  int Pay(Cart cart) => cart.Total;
  int Quote(IPriced priced) => priced.Total;
  int Size(Cart cart) => cart.Count;
}
`,
};

test("a property holds the calls in its body, and leads on to its users", async () => {
  await using box = ownSandbox();
  const { symbol, text } = toolsIn(box, box.repo("shop", SHOP));
  expect(await symbol("Rate")).toContain("Cart.cs:4 in Cart.Total");
  expect(await text("path", { from: "Till.Pay", to: "Rate" })).toContain("Till.Pay reaches Rate in 1 call and 1 ref");
  const impact = await text("impact", { targets: ["Rate"] });
  expect(impact).toContain("Till.Pay, Till.Quote");
  expect(impact).not.toContain("Till.Size");
});

const HIDING = `interface IJob { void Start(); }
class Job { public virtual void Run() {} public void Stop() {} }
class Batch : Job, IJob { public new void Run() {} public new void Stop() {} public void Start() {} }
class Task2 : Job { public override void Run() {} }
class Use { void Go(Job job, IJob any) { job.Run(); any.Start(); } }
`;

test("a method that hides another gets none of its callers", async () => {
  await using box = ownSandbox();
  const { symbol } = toolsIn(box, box.repo("jobs", { "Job.cs": HIDING }));
  expect(await symbol("Batch.Run")).not.toContain("Callers through");
  expect(await symbol("Task2.Run")).toContain("Callers through");
  expect(await symbol("Batch.Start")).toContain("Callers through");
});

test("a method that hides another need not follow its rename", async () => {
  await expectBroken({ hiding: { files: { "Job.cs": HIDING }, edit: { "Job.cs": ["Stop", "Halt"] } } });
});

test("a using that is removed breaks the lines that relied on it, and no others", async () => {
  const project = (name: string, code: string, replacement = "") => ({
    files: {
      "Model.cs": `namespace ${name};\nclass User { public static void Greet() {} }\nclass Result {}\n`,
      "Use.cs": `using Library;\nusing ${name};\n${code}\n`,
    },
    edit: { "Use.cs": [`using ${name};`, replacement] },
  });
  await expectBroken({
    needed: project("A", "class UseA {\n  User user; // !\n  void Go() => User.Greet(); // !\n}"),
    inherited: project("B", "class UseB : Controller { string Name() => User.Identity.Name; }"),
    generic: project("C", "class UseC { Result<int> result; }"),
    replaced: project("D", "class UseD { User user; } // ?", "using Other.Library;"),
    qualified: project("E", "class UseE { E.User user; }"),
  });
});

const open = load({
  moved: {
    "A.cs": "namespace N; class Tools {}",
    "B.cs": "namespace N; class Other {}",
    "Use.cs": "using static N.Tools; class Use {}",
  },
});

test("the import of a type follows it to another file", () => {
  const { graph, facts } = open("moved");
  expect(graph.imports("Use.cs")).toEqual(["A.cs"]);
  graph.set("A.cs", facts.get("B.cs"));
  graph.set("B.cs", facts.get("A.cs"));
  expect(graph.imports("Use.cs")).toEqual(["B.cs"]);
});
