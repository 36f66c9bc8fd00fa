/** Small projects that between them reach each of cgc's link passes. */
import type { Files } from "../support/sandbox.ts";

const pom = (name: string, rest: string): string => `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <groupId>org.shop</groupId><artifactId>${name}</artifactId><version>1.0</version>
  ${rest}
</project>`;
const parent = "<parent><groupId>org.shop</groupId><artifactId>shop</artifactId><version>1.0</version></parent>";
const dependency = (group: string, name: string): string =>
  `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>1.0</version></dependency>`;

export const GO: Files = {
  "go.mod": "module shop\n",
  "store/store.go": `package store
import "fmt"
type Saver interface { Save(key string) error }
type Base struct { name string }
type Disk struct {
	Base
	size int
}
func (d *Disk) Save(key string) error { return fmt.Errorf(Describe(key)) }
func Describe(key string) string { return key }
`,
  "main.go": `package main
import "shop/store"
func main() { disk := store.Disk{}; disk.Save(store.Describe("a")) }
`,
};

export const JAVA: Files = {
  "pom.xml": pom("shop", "<packaging>pom</packaging><modules><module>core</module><module>web</module></modules>"),
  "core/pom.xml": pom("core", `${parent}<dependencies>${dependency("org.slf4j", "slf4j-api")}</dependencies>`),
  "web/pom.xml": pom("web", `${parent}<dependencies>${dependency("org.shop", "core")}</dependencies>`),
  "core/src/Pricing.java": "package org.shop;\npublic interface Pricing { int price(String item); }\n",
  "core/src/Flat.java": `package org.shop;
@Service
public class Flat implements Pricing {
  public int price(String item) { return round(1); }
  private int round(int value) { return value; }
}
`,
  "core/src/Item.java": `package org.shop;
@Entity
@Table(name = "items")
public class Item extends Exception { enum Kind { BOOK, TOY } }
`,
  "web/src/Shop.java": `package org.shop.web;
import org.shop.Pricing;
@RestController
public class Shop {
  @Autowired private Flat flat;
  @Autowired private Pricing pricing;
  @GetMapping("/price")
  public int show(String item) { return pricing.price(item); }
}
`,
};

export const CPP: Files = {
  "shape.h": `#include <string>
#define SQUARE(x) ((x) * (x))
enum Colour { Red, Green };
union Raw { int whole; float part; };
struct Point { int x; int y; };
class Shape { public: virtual int area(); };
class Box : public Shape { public: int area(); int side(); };
`,
  "shape.cpp": `#include "shape.h"
int twice(int value) { return 2 * value; }
int Box::side() { return twice(2); }
int Box::area() { return SQUARE(side()); }
int main() { Box box; return box.area(); }
`,
};

export const RUST: Files = {
  "Cargo.toml": '[package]\nname = "shop"\n',
  "src/cart.rs": `use std::fmt::{Debug, Display};
pub trait Total { fn total(&self) -> u32; }
pub struct Cart { items: u32 }
pub enum State { Open, Paid }
impl Total for Cart { fn total(&self) -> u32 { tax::add(self.items) } }
pub mod tax { pub fn add(value: u32) -> u32 { super::round(value) } }
pub fn round(value: u32) -> u32 { value }
`,
  "src/main.rs": "mod cart;\nuse cart::round;\nfn main() {\n  let total = round(1);\n}\n",
};

export const OTHERS: Files = {
  "settings.gradle": "include ':app', ':lib'\n",
  "app/build.gradle": "dependencies {\n  implementation project(':lib')\n  implementation 'com.acme:tools:2.0'\n}\n",
  "lib/build.gradle": "",
  "app/Screen.kt": `package app
interface Source { fun load(): String }
class Remote : Source {
  override fun load(): String = make().toString()
  companion object { fun make(): Remote = Remote() }
}
@Composable
fun Screen(title: String) { Remote().load() }
@Preview
@Composable
fun ScreenPreview() { Screen("a") }
`,
  "greet.rb": `module Polite
  def greet
    shout("hi")
  end
end
class Host < Person
  include Polite
  def shout(text)
    text
  end
end
`,
  "Order.cs": `using System;
public interface IPayable { void Pay(); }
public class Entity { }
public partial class Order : Entity, IPayable { public int Id { get; set; } public void Pay() { Ship(); } }
`,
  "Order_Part.cs": "public partial class Order { void Ship() { } }\n",
  "model.dart":
    "library model;\npart 'piece.dart';\nmixin Named { }\nclass Model with Named { void save() { piece(); } }\n",
  "piece.dart": "part of 'model.dart';\nvoid piece() { }\n",
  "page.php":
    "<?php\ntrait Logs { function log($line) { } }\nclass Page { use Logs; function show() { $this->log('a'); } }\n",
  "style.css": "tfoot th, tfoot td { color: red }\n",
  "lazy.js": "export async function open() {\n  return import('./view');\n}\n",
  "view.js": "export function outer() {\n  function inner() {}\n  inner();\n}\n",
};
