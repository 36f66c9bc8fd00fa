import { checkLinks } from "./cases.ts";

const crate = (files) => ({ "Cargo.toml": '[package]\nname = "m"\n', ...files });

checkLinks({
  "one of several impls of a trait": crate({
    "src/lib.rs": `pub struct A;
impl From<u8> for A { fn from(_: u8) -> A { A } }
impl From<bool> for A { fn from(_: bool) -> A { A } }
impl From<&str> for A { fn from(_: &str) -> A { A } }
pub fn u<T>(any: T) {
    A::from(1u8); // => A.from@2
    A::from(7); // => A.from@2
    A::from(true); // => A.from@3
    assert!(A::from("a")); // => A.from@4
    A::from(any); // => ?
}`,
  }),
  "the trait, the type's arguments and a reference choose the impl": crate({
    "src/lib.rs": `use std::fmt::{Debug, Display};
pub struct A;
impl Display for A { fn fmt(&self, f: F) {} }
impl Debug for A { fn fmt(&self, f: F) {} }
impl Default for A { fn default() -> A { A } }
impl IntoIterator for A { fn into_iter(self) {} }
impl IntoIterator for &A { fn into_iter(self) {} }
pub struct W<T>(T);
impl W<u8> { fn show(&self) {} }
impl W<A> { fn show(&self) {} }
pub fn u(owned: A, borrowed: &A, w: W<A>, f: F) -> A {
    Debug::fmt(&owned, f); // => A.fmt@4
    owned.into_iter(); // => A.into_iter@6
    borrowed.into_iter(); // => A.into_iter@7
    w.show(); // => W.show@10
    Default::default() // => A.default@5
}`,
  }),
  "impls on standard types, and for every type": crate({
    "src/lib.rs": `mod other;
pub struct A;
impl From<A> for Vec<u8> { fn from(_: A) -> Self { vec![] } }
pub trait Shout { fn shout(&self); fn twice(&self) {} }
impl Shout for str { fn shout(&self) {} }
impl Shout for u8 { fn shout(&self) {} }
pub trait Describe { fn describe(&self); }
impl<T> Describe for T { fn describe(&self) {} }
pub fn u(text: String, float: f32) {
    let _: Vec<u8> = Vec::from(A); // => Vec.from
    let _: Vec<u8> = Vec::from("a"); // => nothing
    text.shout(); // => str.shout
    1u8.shout(); // => u8.shout
    "a".twice(); // => Shout.twice
    A.describe(); // => T.describe
    float.shout(); // => ?
}`,
    "src/other.rs": `fn v(text: &str) {
    text.twice(); // => nothing
}`,
  }),
  "bounds on an impl, associated types, Deref and iterators": crate({
    "src/lib.rs": `pub trait Sized2 { fn size(&self); }
pub struct A;
impl A { fn size(&self) {} }
pub struct W<X> { x: X }
impl<Y> W<Y> where Y: Clone, Y: Sized2 {
    fn f(&self) { self.x.size() } // => Sized2.size
    fn inner(&self) -> &Y { &self.x }
}
pub struct Guard;
impl Deref for Guard { type Target = A; fn deref(&self) -> &Self::Target { &A } }
pub struct Items;
impl Iterator for Items { type Item = A; fn next(&mut self) -> Option<A> { None } }
pub enum E { A(u8), Other(A) }
fn u(w: W<A>, guard: Guard, e: E) {
    w.inner().size(); // => A.size W.inner
    guard.size(); // => A.size
    for each in Items { each.size(); } // => A.size
    if let E::Other(a) = e { a.size(); } // => A.size
}`,
  }),
  "errors, and the fields of a generic variant": crate({
    "src/lib.rs": `pub trait Sink { fn close(&self); }
pub struct Fault;
impl Fault { fn close(&self) {} }
pub enum Output<S> { Open { sink: S } }
impl<S: Sink> Output<S> {
    fn end(&self) { match self { Output::Open { sink } => sink.close() } } // => Sink.close
}
fn u(result: Result<u8, Fault>) {
    result.unwrap_err().close(); // => Fault.close
    if let Err(fault) = result { fault.close(); } // => Fault.close
}`,
  }),
  "cfg twins, and a macro that has a function's name": crate({
    "src/lib.rs": `mod os;
macro_rules! check { () => {} }
fn check<T>() {}
pub fn u(file: os::File) {
    os::dev(); // => dev@2 dev@4
    file.sync(); // => File.sync@7 File.sync@9
    check!(); // => check@2
    assert!(check::<Vec<u8>>()); // => check@3
}`,
    "src/os.rs": `#[cfg(unix)]
pub fn dev() {}
#[cfg(windows)]
pub fn dev() {}
pub struct File;
#[cfg(unix)]
impl File { pub fn sync(&self) {} }
#[cfg(windows)]
impl File { pub fn sync(&self) {} }`,
  }),
  "modules in src/tests/, below an inline module, and at a #[path]": crate({
    "src/lib.rs": `mod tests;
mod outer { pub mod inner; }
#[path = "platform/unix.rs"]
mod sys;
pub struct A;
impl A { pub fn new() -> A { A } pub fn go(&self) {} }
struct B;
impl B { fn go(&self) {} }
fn u() {
    outer::inner::deep(); // => deep
    sys::open(); // => open
}`,
    "src/outer/inner.rs": "pub fn deep() {}",
    "src/platform/unix.rs": "pub fn open() {}",
    "src/tests/mod.rs": "mod t;",
    "src/tests/t.rs": `use crate::A;
fn t() {
    A::new().go(); // => A.go A.new
}`,
  }),
});
