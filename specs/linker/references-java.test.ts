import { checkReferences } from "./cases.ts";

const SHOP = {
  "shop/Item.java": `
package shop;
public class Item {
  public static final int LIMIT = 5, FLOOR = 1;
  public String name;
  public String name() { return name; } // => read Item.name
  public static Item parse(String text) { return null; }
  public void put(int one) {}
  public void put(String one) {}
  public enum Size { SMALL, LARGE }
}`,
  "shop/Audit.java": "package shop;\npublic @interface Audit { String level(); }",
  "shop/Point.java": "package shop;\npublic record Point(int x, int y) {}",
};

checkReferences({
  "Java: imports, types, bases and annotations": {
    ...SHOP,
    "app/Use.java": `
package app;
import shop.Item; // => import Item
import shop.Item.Size; // => import Item, import Item.Size
import static shop.Item.LIMIT; // => import Item, import Item.LIMIT
import static shop.Item.parse; // => import Item, import Item.parse
import shop.*; // => nothing
@Audit(level = "high") // => key Audit.level, type Audit
class Use extends Item { // => base Item
  java.util.List<shop.Point> points; // => type Point
  Object kind = Size.class; // => type Item.Size
  Item.Size size; // => type Item, type Item.Size
}`,
  },
  "Java: fields, enum members and method references": {
    ...SHOP,
    "shop/Use.java": `
package shop;
class Use {
  static final Object SMALL = null;
  static final int NONE = 0;
  Object Point;
  int count;
  void use(Item item, Item.Size size, String name) {
    Point point = null; // => type Point
    item.name = name; // => write Item.name
    count++; // => write Use.count
    this.count = Item.FLOOR; // => read Item, read Item.FLOOR, write Use.count
    point.x(); // => call Point.x
    run(item::name); // => read Item.name
    run(item::put); // => ?
    run(count -> count); // => nothing
    switch (size) {
      case SMALL: // => read Item.Size.SMALL
    }
    switch (name.length()) {
      case NONE: // => read Use.NONE
      case Item.LIMIT: // => read Item, read Item.LIMIT
    }
    new Item() {
      int count() { return count; } // => read Use.count
      String label() { return name; } // => read Item.name
    };
  }
}`,
  },
  "Java: a method reference passes a field of the same name": {
    "A.java": `
class A {
  int size;
  int size() { return size; } // => read A.size@3
  Runnable task = this::size; // => read A.size@4
}`,
  },
});
