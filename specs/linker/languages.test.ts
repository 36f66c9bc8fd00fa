import { checkLinks } from "./cases.ts";

checkLinks({
  "Go: packages, modules, embedding and results": {
    "go.mod": "// ours\r\nmodule example.com/app\r\n",
    "pets/v2/cat.go": "package animals\ntype Cat struct{}\nfunc New() (*Cat, error) { return nil, nil }",
    "pets/v2/speak.go": "package animals\nfunc (c *Cat) Speak() {}\ntype Dog struct{}\nfunc (d Dog) Speak() {}",
    "helper.go": "package main\nfunc New() {}",
    "main.go": `package main
import ("errors"; "example.com/app/pets/v2")
type Home struct { animals.Dog; cats []*animals.Cat }
func main(home Home) {
  New() // => helper.go:New
  errors.New("") // => nothing
  cat, _ := animals.New() // => pets/v2/cat.go:New
  cat.Speak() // => Cat.Speak
  home.Speak() // => Dog.Speak
  for _, each := range home.cats { each.Speak() } // => Cat.Speak
}`,
  },
  "Java: packages, static imports, inheritance and overloads": {
    "src/a/Cat.java": `package a;
public class Cat {
  public void speak() {}
  public void speak(String word) {}
  public void speak(Cat other) {}
  public static Cat make() { return null; }
}`,
    "src/b/Cat.java": "package b;\npublic class Cat { public void speak() {} }",
    "test/b/Use.java": `package b;
import static a.Cat.make;
import java.util.List;
class Use extends Cat {
  List<a.Cat> cats;
  void run(Cat own) {
    speak(); // => src/b/Cat.java:Cat.speak
    own.speak(); // => src/b/Cat.java:Cat.speak
    var cat = make(); // => Cat.make
    cat.speak("hi"); // => src/a/Cat.java:Cat.speak@4
    cat.speak(cat); // => Cat.speak@5
    cats.forEach(each -> each.speak()); // => Cat.speak@3
    Use.this.speak(); // => src/b/Cat.java:Cat.speak
  }
  @interface Tag { String value(); }
  void read(Tag tag) {
    tag.value(); // => Use.Tag.value
  }
}`,
  },
  "Rust: crates, modules, impls, traits and macros": {
    "core/Cargo.toml": '[package]\nname = "pet-core"\n',
    "core/src/lib.rs": "mod pets;\npub use pets::{cat::Cat, Dog, Loud};\npub fn run() {}",
    "core/src/pets.rs": `pub mod cat;
pub struct Dog;
pub trait Loud { fn shout(&self) {} }
impl Dog { pub fn speak(&self) {} pub fn shout(&self) {} }
pub fn run() {}`,
    "core/src/pets/cat.rs": `pub struct Cat;
impl super::Loud for Cat {}
impl Cat {
  pub fn find() -> Option<Self> { None }
  pub fn speak(&self) {
    crate::run(); // => core/src/lib.rs:run
    super::run(); // => core/src/pets.rs:run
  }
}
mod tests {
  use super::*;
  fn check(cat: Cat) { assert!(cat.speak()); } // => Cat.speak
}`,
    "app/src/main.rs": `use pet_core::{Cat as Pet, Dog};
fn main(dogs: Vec<Box<Dog>>) {
  let pet = Pet::find().unwrap(); // => Cat.find
  pet.shout(); // => Loud.shout
  for pet in dogs.iter() { pet.speak(); } // => Dog.speak
  if let Some(cat) = Pet::find() { cat.speak() } // => Cat.find Cat.speak
}`,
  },
  "Scala, from cgc's outline: the same class, an imported file, the only definition": {
    "lib/util.scala": "def helper(x: Int) = x\ndef lonely(x: Int) = x",
    "lib/other.scala": "def helper(x: Int) = x\nclass Dog {\n  def speak(x: Int) = x\n}",
    "app.scala": `import lib.util
class Cat {
  def speak(x: Int) = x
  def run(pet: Any) = {
    speak(1) // => Cat.speak
    helper(1) // => lib/util.scala:helper
    lonely(1) // => lonely
    pet.speak(1) // => ?
  }
}`,
  },
  "languages do not call each other": {
    "a.py": "class A:\n    def frobnicate(self): ...",
    "b.ts": "declare const x: any;\nx.frobnicate(); // => nothing",
  },
});
