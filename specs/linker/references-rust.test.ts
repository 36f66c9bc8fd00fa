import { checkReferences } from "./cases.ts";

const CRATE = {
  "Cargo.toml": '[package]\nname = "m"\n',
  "src/shop.rs": `
pub const LIMIT: u8 = 5;
pub struct Item { pub name: String, pub size: u8 }
pub struct Wrapped(pub Item);
pub enum Shape { Dot, Boxed(u8, Item), Circle { width: u8 }, Square { width: u8 } }
pub trait Named { const KIND: u8; }
impl Item {
    pub const EMPTY: Item = make();
    pub fn size(&self) -> u8 { self.size } // => read Item.size@3
}
impl Shape { pub fn area(&self) {} }
pub fn check(item: Item) {}`,
};

checkReferences({
  "Rust: imports, types, constants and functions as values": {
    ...CRATE,
    "src/lib.rs": `
mod shop;
pub use shop::Item as Thing; // => export Item
use shop::{check, Named, LIMIT}; // => import LIMIT, import Named, import check
use shop::Shape::{self, Dot}; // => import Shape, import Shape.Dot
trait Labelled: Named {} // => base Named
impl Named for Shape {} // => base Named, type Shape
fn run<T: Named>(all: Vec<Thing>) { // => type Item, type Named
    all.iter().map(check); // => read check
    all.iter().map(Thing::size); // => read Item.size@9, type Item@3
    Thing::EMPTY.name; // => read Item.EMPTY, read Item.name, type Item
    T::KIND; // => read Named.KIND
    all.iter().map(|check| check); // => nothing
    println!("{LIMIT} {{LIMIT}}"); // => read LIMIT
    println!("{:>LIMIT$}", 1); // => read LIMIT
}`,
  },
  "Rust: fields, variants, literals and patterns": {
    ...CRATE,
    "src/lib.rs": `
mod shop;
use shop::*;
fn run(mut item: Item, shape: Shape, wrapped: Wrapped, name: String) {
    item.size += LIMIT; // => read LIMIT, write Item.size
    wrapped.0.name; // => read Item.name
    Item { name, size: 1 }; // => key Item.name, key Item.size, type Item
    let Item { size, .. } = item; // => read Item.size, type Item
    Shape::Circle { width: 1 } // => key Shape.Circle.width, type Shape, type Shape.Circle
        .area(); // => call Shape.area
    match shape {
        Shape::Dot => {} // => read Shape.Dot, type Shape
        Shape::Square { width } => {} // => read Shape.Square.width, type Shape, type Shape.Square
        Shape::Boxed(_, inner) => { // => read Shape.Boxed, type Shape
            inner.name; // => read Item.name
        }
    }
    assert_eq!(item.size, LIMIT); // => read Item.size, read LIMIT
    vec![Item { name, size: 1 }]; // => key Item.name, key Item.size, read Item
}`,
  },
  "Rust: src/tests is a module of its crate": {
    ...CRATE,
    "src/lib.rs": "mod tests;\npub struct Till;",
    "src/tests/mod.rs": "mod open;",
    "src/tests/open.rs": "use crate::Till; // => import Till",
  },
  "Rust: every item of a name that stands under a condition": {
    "lib.rs": `
#[cfg(unix)]
const SLASH: char = '/';
#[cfg(windows)]
const SLASH: char = '|';
#[cfg(feature = "small")]
enum Number { Zero }
#[cfg(not(feature = "small"))]
type Number = String;
fn run() {
    SLASH; // => read SLASH@3, read SLASH@5
    Number::Zero; // => read Number.Zero@7, type Number@7, type Number@9
}`,
  },
});
