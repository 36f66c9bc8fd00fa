import { checkReferences } from "./cases.ts";

checkReferences({
  "types, members, keys and patterns": {
    "Model.cs": `namespace Shop;
public enum State { Open, Paid }
public interface IPriced { decimal Price { get; } }
public class Address { public string City; }
public class Page<T> {}
public class RangeAttribute : Attribute { public int Max { get; set; } }
public record Line(int Count);
public class Order : IPriced { // => base IPriced
  public decimal Price => 1; // => override IPriced.Price
  public State State { get; set; } // => type State
  public Address Address { get; } // => type Address
  public const int Limit = 3;
  public event Action Paid;
  public void Pay() => Paid?.Invoke(); // => read Order.Paid
  void Raise() => Paid(); // => call Order.Paid
}`,
    "Use.cs": `using Shop;
using static Shop.Order; // => import Order
class Use {
  [Range(Max = 1)] // => call RangeAttribute, key RangeAttribute.Max
  Page<Line> page; // => type Line, type Page
  void Go(Order order, Line line, object o) { // => type Line, type Order
    order.State = State.Paid; // => read State, read State.Paid, write Order.State
    var city = order?.Address.City; // => read Address.City, read Order.Address
    var made = new Order { // => call Order
      State = default, // => key Order.State
      Address = { City = city }, // => key Address.City, key Order.Address
    };
    line = line with { Count = Limit }; // => key Line.Count, read Order.Limit
    if (o is Order { Price: 1 }) {} // => read Order.Price, type Order
    if (order is { Address.City: "" }) {} // => read Address.City, read Order.Address
    var name = nameof(order.Price); // => read Order.Price
    var type = typeof(Page<>); // => type Page
    var Price = 1;
    Price++; // => nothing
  }
}`,
  },
  "a generated property is a use of its field": {
    "A.cs": `partial class Model : ObservableObject { [ObservableProperty] string _title; }
class View { string Show(Model model) =>
  model.Title; // => read Model._title
}`,
  },
  "a method group is a read, and a match by name if it has overloads": {
    "A.cs": `class Base { public virtual void Tick() {} }
class A : Base {
  public override void Tick() {}
  void Twice(int a) {}
  void Twice(string a) {}
  void Go(Timer timer, A other) {
    timer.Elapsed += Tick; // => read A.Tick
    timer.Elapsed += other.Tick; // => read A.Tick
    timer.Elapsed += Twice; // => ?
    var name = nameof(Go); // => read A.Go
  }
}`,
  },
});
