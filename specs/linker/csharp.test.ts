import { checkLinks } from "./cases.ts";

const RIVAL = "public class Rival { public void Ring() {} }";
const BELL = `public class Bell { public void Ring() {} }\n${RIVAL}`;

checkLinks({
  "namespaces, and each kind of using": {
    "Shop.cs": `namespace Shop.Sales { public class Till { public static void Open() {} } }
namespace Shop { namespace Stock { public class Till { public static void Open() {} } } public class Door { public static void Lock() {} } }
namespace Shop.Till { class Unused {} }`,
    "Plain.cs": `using Shop;
using Shop.Sales;
class Plain { void Go() {
  Till.Open(); // => Shop.cs:Till.Open@1
  Shop.Stock.Till.Open(); // => Shop.cs:Till.Open@2
  global::Shop.Sales.Till.Open(); // => Shop.cs:Till.Open@1
} }`,
    "Scoped.cs": `namespace Shop.Stock;
class Scoped { void Go() {
  Till.Open(); // => Shop.cs:Till.Open@2
  Door.Lock(); // => Door.Lock
  Sales.Till.Open(); // => Shop.cs:Till.Open@1
} }`,
    "Other.cs": `using static Shop.Door;
using Drawer = Shop.Stock.Till;
class Other { void Go() {
  Lock(); // => Door.Lock
  Drawer.Open(); // => Shop.cs:Till.Open@2
  new Drawer(); // => Shop.cs:Till@2
} }`,
    "Relative.cs": `namespace Shop.Office {
  using Sales;
  class Relative { void Go(Till till) => new Till(); } // => Shop.cs:Till@1
}`,
  },
  "a global using holds for its own project": {
    "Core/Core.csproj": '<Project Sdk="Microsoft.NET.Sdk" />',
    "Core/Clock.cs": `namespace Core { public class Clock { public static void Tick() {} } }
namespace Other { public class Clock { public static void Tick() {} } }`,
    "Web/Web.csproj": '<Project><ItemGroup><ProjectReference Include="..\\Core\\Core.csproj" /></ItemGroup></Project>',
    "Web/Usings.cs": "global using Core;\nglobal using Watch = Other.Clock;\nglobal using static Core.Clock;",
    "Web/Setup.cs": "static class Setup { public static void Prepare() {} }",
    "Web/Program.cs": `Clock.Tick(); // => Clock.Tick@1
Watch.Tick(); // => Clock.Tick@2
Tick(); // => Clock.Tick@1
Setup.Prepare(); // => Web/Setup.cs:Setup.Prepare`,
    "Job/Job.csproj": '<Project><ItemGroup><Using Include="Other" /></ItemGroup></Project>',
    "Job/Setup.cs": "static class Setup { public static void Prepare() {} }",
    "Job/Program.cs": `Clock.Tick(); // => Clock.Tick@2
Setup.Prepare(); // => Job/Setup.cs:Setup.Prepare`,
  },
  "a project reference in shared settings that leads to no project": {
    "Directory.Build.props": '<Project><ProjectReference Include="$(Root)Rules/Rules.csproj" /></Project>',
    "Job/Job.csproj": "<Project />",
    "Job/Clock.cs": "class Clock { public static void Tick() {} }",
    "Web/Web.csproj": "<Project />",
    "Web/Clock.cs": "class Clock { public static void Tick() {} }",
    "Web/Program.cs": "Clock.Tick(); // => Web/Clock.cs:Clock.Tick",
  },
  "partial classes and partial methods": {
    "A.cs": `partial class Form : Base {
  void Paint() {}
  partial void Changed();
}
class Base { protected void Show() {} }`,
    "B.cs": `partial class Form {
  partial void Changed() {}
  void Go() {
    Paint(); // => Form.Paint
    this.Show(); // => Base.Show
    Changed(); // => A.cs:Form.Changed B.cs:Form.Changed
  }
}`,
  },
  "receivers behind operators, casts and patterns": {
    "Bell.cs": BELL,
    "Use.cs": `class Tower { public Bell Bell { get; set; } public Bell this[int i] => null; public bool Find(out Bell b) => true; }
class Use { async Task Go(Tower t, Bell? b, object o, Task<Bell> later, (Bell, int) pair) {
  b?.Ring(); // => Bell.Ring
  t?.Bell?.Ring(); // => Bell.Ring
  if (t is null || b?.Ring() == true) {} // => Bell.Ring
  b!.Ring(); // => Bell.Ring
  (b ?? throw new Exception()).Ring(); // => Bell.Ring
  ((Bell)o).Ring(); // => Bell.Ring
  (o as Bell)?.Ring(); // => Bell.Ring
  t[0].Ring(); // => Bell.Ring
  t?[0].Ring(); // => Bell.Ring
  if (o is Bell found) found.Ring(); // => Bell.Ring
  if (t is { Bell: var inner }) inner.Ring(); // => Bell.Ring
  if (b is { } some) some.Ring(); // => Bell.Ring
  switch (o) {
    case Bell x: x.Ring(); break; // => Bell.Ring
    case Rival x: x.Ring(); break; // => Rival.Ring
  }
  t.Find(out var given);
  given.Ring(); // => Bell.Ring
  var (first, _) = pair;
  first.Ring(); // => Bell.Ring
  pair.Item1.Ring(); // => Bell.Ring
  (await later.ConfigureAwait(false)).Ring(); // => Bell.Ring
  later.Result.Ring(); // => Bell.Ring
  var anonymous = new { t.Bell, Self = this };
  anonymous.Bell.Ring(); // => Bell.Ring
  { var v = new Rival(); v.Ring(); } // => Rival Rival.Ring
  { var v = b; v.Ring(); } // => Bell.Ring
} 
(Bell Loud, Rival Quiet) Both() => default;
void Named() {
  Both().Quiet.Ring(); // => Rival.Ring Use.Both
}
void Late(dynamic d) => d.Ring(); // => ?
}`,
  },
  "LINQ and the standard collections": {
    "Bell.cs": BELL,
    "Use.cs": `class Peal : List<Bell> {}
class Tower { public IReadOnlyList<Bell> Bells { get; } public Rival Rival; }
class Use { async void Go(List<Tower> towers, Dictionary<string, Bell> map, Bell[] all, Peal peal, IQueryable<Bell> rows, IServiceProvider services) {
  foreach (var b in all) b.Ring(); // => Bell.Ring
  all.Where(b => b != null).OrderBy(b => 1).First().Ring(); // => Bell.Ring
  towers.Select(t => t.Rival).ToList().ForEach(r => r.Ring()); // => Rival.Ring
  towers.SelectMany(t => t.Bells).Last().Ring(); // => Bell.Ring
  map["a"].Ring(); // => Bell.Ring
  if (map.TryGetValue("a", out var held)) held.Ring(); // => Bell.Ring
  foreach (var (_, b) in map) b.Ring(); // => Bell.Ring
  foreach (var pair in map.Where(p => true)) pair.Value.Ring(); // => Bell.Ring
  map.Values.First().Ring(); // => Bell.Ring
  map.First().Value.Ring(); // => Bell.Ring
  peal.First().Ring(); // => Bell.Ring
  peal[0].Ring(); // => Bell.Ring
  (await rows.FirstOrDefaultAsync()).Ring(); // => Bell.Ring
  all.OfType<Rival>().Single().Ring(); // => Rival.Ring
  foreach (var group in all.GroupBy(b => 1)) group.First().Ring(); // => Bell.Ring
  services.GetRequiredService<Bell>().Ring(); // => Bell.Ring
  var query = from t in towers from b in t.Bells let r = t.Rival select r;
  query.First().Ring(); // => Rival.Ring
} }`,
  },
  "a generic type is not its plain namesake": {
    "Result.cs": `class Result { public static Result Ok() => null; }
class Result<T> : Result { public static new Result<T> Ok() => null; public T Value; }
class Task { public void Ring() {} }
${BELL}`,
    "Use.cs": `class Use {
  T Load<T>() => default;
  void Load() {}
  T Same<T>(T value) => value;
  async void Go(Task<Bell> later) {
    Result.Ok(); // => Result.Ok@1
    Result<Bell>.Ok(); // => Result.Ok@2
    new Result<Bell>().Value.Ring(); // => Bell.Ring@4 Result@2
    Load<Bell>().Ring(); // => Bell.Ring@4 Use.Load@2
    Load(); // => Use.Load@3
    Same(new Rival()).Ring(); // => Rival Rival.Ring Use.Same
    (await later).Ring(); // => Bell.Ring
  }
  void Bounded<T>(T bell) where T : Bell, new() => bell.Ring(); // => Bell.Ring
}`,
  },
  "extension methods": {
    "Ext.cs": `namespace Lib;
public class Box { public void Fill(int count) {} }
public static class Ext {
  public static Box Retry<T>(this Box box) => box;
  public static void Fill(this Box box, string text) {}
  public static IServiceCollection AddShop(this IServiceCollection services) => services;
  public static string Shout(this string text) => text;
  public static string Shout(this int number) => "";
  public static void AddRange<T>(this ICollection<T> items, T[] more) {}
  public static void Describe(this IProvider provider, Meta meta) => meta.Describe(meta); // => ?
}`,
    "Use.cs": `using Lib;
class Use { void Go(Box box, WebApplicationBuilder builder, ICollection<Box> some, List<Box> list, Box[] more) {
  box.Retry<int>().Fill(1); // => Box.Fill Ext.Retry
  box.Fill("a"); // => Ext.Fill
  box.Fill(Unknown.Value); // => ?
  Ext.Fill(box, "a"); // => Ext.Fill
  builder.Services.AddShop(); // => Ext.AddShop
  "a".Shout(); // => Ext.Shout@7
  1.Shout(); // => Ext.Shout@8
  some.AddRange(more); // => Ext.AddRange
  list.AddRange(more); // => ?
} }`,
    "Block.cs": `static class Blocks {
  extension(string text) { public string Twice() => text.Trim(); }
  static void Go() {
    "a".Twice().Twice(); // => Blocks.Twice
  }
}
class User {}
static class Claims { public static int IdOf(this ClaimsPrincipal user) => 1; }
class Account : ControllerBase { int Get() => User.IdOf(); } // => Claims.IdOf`,
    "Far.cs": `class Far { void Go(string text) {
  text.Shout(); // => ?
} }`,
  },
  "a library's method is not its namesake of ours": {
    "Codec.cs": `class Codec : IDisposable {
  Stream stream;
  public string Serialize(object o) => JsonSerializer.Serialize(o); // => nothing
  public void Seek(int at) => stream.Seek(at); // => nothing
  public void Peek() => new StringReader("").Peek(); // => nothing
  public int Next() => Random.Shared.Next(); // => nothing
  public void Delete(string path) => System.IO.File.Delete(path); // => nothing
}`,
  },
  "overloads by count, by keyword and by type": {
    "A.cs": `class Money { public static implicit operator Money(decimal amount) => null; }
class A {
  public void F(int a) {}
  public void F(long a) {}
  public void F(int? a) {}
  public void F(string a, bool loud = false) {}
  public void F(object a) {}
  public void F(Money a, params int[] rest) {}
  public void F(out Guid id) {}
  public void G(Action run) {}
  public void G(Func<int, int> map) {}
  public void H(Money price) {}
  public void H(Uri place) {}
  private void H(decimal secret) {}
  public void K<T>(T one) {}
  public void K<T>(IEnumerable<T> many) {}
}
class Use { void Go(A a, int? maybe, Money money, Money[] all, Guid id) {
  a.F(1); // => A.F@3
  a.F(1L); // => A.F@4
  a.F(maybe); // => A.F@5
  a.F(maybe.Value); // => A.F@3
  a.F($"{id}"); // => A.F@6
  a.F(loud: true, a: "x"); // => A.F@6
  a.F(id); // => A.F@7
  a.F(out id); // => A.F@9
  a.F(money, 1, 2); // => A.F@8
  a.F(Unknown.Value); // => ?
  a.G(() => {}); // => A.G@10
  a.G(x => x); // => A.G@11
  a.H(1m); // => A.H@12
  a.K(all); // => A.K@15
  a.K<Money>(all); // => A.K@16
} }`,
  },
  "a derived class's own overload comes before a base's, and an explicit implementation is out of reach": {
    "A.cs": `interface IRun { void Run(); }
class Base { public void Put(string text) {} public void Run() {} }
class Derived : Base, IRun {
  public void Put(object any) {}
  void IRun.Run() => Run(); // => Base.Run
  void Go(IRun other) {
    Put("a"); // => Derived.Put
    base.Put("a"); // => Base.Put
    other.Run(); // => IRun.Run
  }
}`,
  },
  "constructors, records and attributes": {
    "A.cs": `${BELL}
class Table {}
class TableAttribute : Attribute { public TableAttribute(string name) {} }
class Audited : Attribute {}
record Person(string Name, Bell Bell);
record Admin(string Name)
  : Person(Name, null); // => Person
class Ringer(Bell bell) { void Go() => bell.Ring(); } // => Bell.Ring
class Base {
  public Base(int a) {}
  public Base(string a)
    : this(1) {} // => Base.Base@11
}
[Table("users")] // => TableAttribute
class Child : Base {
  [Audited] // => Audited
  Child()
    : base("a") {} // => Base.Base@12
  Bell field = new(); // => Bell
  List<Bell> all = [new()]; // => Bell
  Base later;
  async Task<Bell?> Make() { return new(); } // => Bell
  void Bell() => new Bell(); // => Bell
  void Go(Person p) {
    (p with { Name = "" }).Bell.Ring(); // => Bell.Ring
    later = new(1); // => Base
  }
}`,
  },
  "delegates and lambdas": {
    "A.cs": `${BELL}
delegate Rival Striker(Bell bell);
class Use {
  event Action<Bell> Rang;
  Func<int, Bell> make;
  void Each(Action<int, Bell> visit) {}
  R Map<R>(Func<Bell, R> map) => default;
  void strike() {}
  void Go(Striker strike) {
    Rang += b => b.Ring(); // => Bell.Ring
    Each((i, b) => b.Ring()); // => Bell.Ring Use.Each
    make(1).Ring(); // => Bell.Ring
    this.make?.Invoke(1).Ring(); // => Bell.Ring
    strike(null).Ring(); // => Rival.Ring
    strike = b => { b.Ring(); return null; }; // => Bell.Ring
    Map(b => b).Ring(); // => Bell.Ring Use.Map
  }
}`,
  },
  "params with a collection that is no array": {
    "A.cs": `class A {
  void Sum(params ReadOnlySpan<int> all) {}
  void Sum(string a, string b) {}
  void Go() => Sum(1, 2); // => A.Sum@2
}`,
  },
  "what a lambda returns chooses among the delegates": {
    "A.cs": `class A {
  void Run(Action work) {}
  T Run<T>(Func<T> work) => default;
  Task Run(Func<Task> work) => null;
  Task<T> Run<T>(Func<Task<T>> work) => null;
  void Go(Action plain, Func<int> count, Func<Task> save, Func<Task<int>> load, Task pending) {
    Run(plain); // => A.Run@2
    Run(count); // => A.Run@3
    Run(save); // => A.Run@4
    Run(load); // => A.Run@5
    Run(() => { plain(); }); // => A.Run@2
    Run(() => 1); // => A.Run@3
    Run(() => { return "a"; }); // => A.Run@3
    Run(async () => { await pending; }); // => A.Run@4
    Run(async () => await pending); // => A.Run@4
    Run(async () => 1); // => A.Run@5
    Run(() => load()); // => A.Run@5
    Run(() => Library.Call()); // => ?
  }
}`,
  },
  "top-level statements, local functions and scripts": {
    "Bell.cs": BELL,
    "Program.cs": `var bell = Make(); // => Make
bell.Ring(); // => Bell.Ring
Bell Make() {
  Inner(); // => Make.Inner
  void Inner() {}
  return null;
}`,
    "build.csx": `#!/usr/bin/env dotnet-script
#r "nuget: Some.Package"
#load "other.csx"
public void Clean() {}
Clean(); // => Clean`,
  },
  "every branch of an #if, also one that splits a construct": {
    "A.cs": `\uFEFF#region All
class A
#if NET
  : Base
#else
  : Base, IOld
#endif
{
#if NET
  void Tune() {}
#else
  void Tune() {}
#endif
  bool Old(int a) => true;
  bool Old() => true;
#if NET
  async Task Go() {
#else
  void Go() {
#endif
#if NET
    Tune(); // => A.Tune@10 A.Tune@12
#else
    Show(); // => Base.Show
#endif
    if (true
#if NET
      && Old(1) // => A.Old@14
#else
      && Old() // => ?
#endif
    ) Show(@"
#if NEVER"); 
    Show(); // => Base.Show
  }
}
class Base { public void Show(string text = "") {} }
#endregion`.replaceAll("\n", "\r\n"),
  },
});
