import { checkLinks, checkReferences } from "./cases.ts";

checkLinks({
  "a declaration and its body": {
    "include/kit/k.h": `namespace kit {
class KIT_API K {
 public:
  void Step(int n = 1);
  void Step(const char* name);
  static K* Make();
  virtual void Pure() = 0;
 private:
  struct Impl;
  Impl* impl_;
};
int total(K& k);
}`,
    "src/k.cc": `#include "kit/k.h"
using namespace kit;
struct kit::K::Impl { void Go() { Make(); } }; // => kit.K.Make
void kit::K::Step(int n) {
  Step("a"); // => include/kit/k.h:kit.K.Step@5 src/k.cc:K.Step@9
  impl_->Go(); // => kit.K.Impl.Go
  total(*this); // => include/kit/k.h:kit.total src/k.cc:kit.total
}
void K::Step(const char* name) {
  this->Step(); // => include/kit/k.h:kit.K.Step@4 src/k.cc:kit.K.Step@4
}
int kit::total(K& k) {
  K::Make()->Pure(); // => kit.K.Make kit.K.Pure
}`,
  },
  "programs that each have a function of one name": {
    "a/util.h": "void init(void);",
    "a/util.c": '#include "util.h"\nvoid init(void) {}\nstatic void helper(void) {}\nvoid bare(void) {}',
    "a/main.c": `#include "util.h"
#include <string.h>
extern void usage(void);
int main(void) {
  init(); // => a/util.c:init a/util.h:init
  usage(); // => a/main.c:usage a/usage.c:usage
  helper(); // => ?
  lonely(); // => b/lonely.c:lonely
  strlen(""); // => ?
}`,
    "a/usage.c": "void usage(void) {}",
    "b/util.h": "void init(void);",
    "b/util.c": '#include "util.h"\nvoid init(void) {}',
    "b/lonely.c": "void lonely(void) {}\nvoid usage(void) {}\nint strlen(char *s) {}",
    "b/main.cc": `namespace { void helper() {} }
static void late();
void run() {
  helper(); // => b/main.cc:helper
  late(); // => late@2 late@8
  hidden(); // => ?
}
static void late() {}`,
    "b/other.cc": "namespace { void hidden() {} }",
  },
  "classes of one name in two namespaces": {
    "k.h": "namespace a { struct K { void f(); }; }\nstruct K { void f(); };",
    "k.cc": `#include "k.h"
void K::f() {}
void a::K::f() {}
void g(a::K inner, K outer) {
  inner.f(); // => a.K.f@1 a.K.f@3
  outer.f(); // => K.f@2
}`,
  },
  namespaces: {
    "n.h": `#define LIB_BEGIN_NAMESPACE namespace lib { inline namespace v2 {
namespace a::b { struct T {}; void f(); void swap(T&, T&); }
namespace a { void f(); inline namespace v1 { void g(); } }
namespace c { using a::g; using namespace a::b; }
namespace ab = a::b;
LIB_BEGIN_NAMESPACE
void format();
namespace detail { void fail(); }
LIB_END_NAMESPACE
void f();
void sort();
namespace lib::detail { void fail() {} }
namespace BUILD_NAME { void named(); }`,
    "u.cpp": `#include "n.h"
namespace a {
void one() {
  f(); // => a.f
  ::f(); // => f
  b::f(); // => a.b.f
}
}
void two(ab::T t) {
  ab::f(); // => a.b.f
  c::g(); // => a.g
  c::f(); // => a.b.f
  swap(t, t); // => a.b.swap
  std::sort(); // => nothing
  lib::format(); // => format
  lib::detail::fail(); // => detail.fail lib.detail.fail
  built::named(); // => ?
  using namespace a;
  g(); // => a.g
}`,
  },
  "a type that a using declares, and a list of arguments": {
    "a.cc": `namespace testing { struct Counter { Counter(int n); }; }
using testing::Counter;
void warn(const char* format, ...);
void warn(const char* format, va_list list);
int next(va_list list);
void f(va_list list) {
  Counter counter(1); // => testing.Counter
  warn("%s", "a"); // => warn@3
  warn("%s", list); // => warn@4
  dispatch (next(list)) { warn(""); } // => dispatch next warn
}
#define dispatch(n) switch (n)`,
  },
  receivers: {
    "r.cpp": `struct A { void run(); A* next; void reset(); };
struct B { void run(); void reset(); };
template <class T> struct Ref { typedef T type; T* operator->(); type& get(); T& operator[](int); };
using Table = std::map<std::string, std::unique_ptr<B>>;
typedef struct node_s { A a; } node;
auto make() { return B(); }
template <class T> T* find();
void f(std::shared_ptr<A> p, std::vector<B*>& all, Table table, Ref<A> ref, node* n, QString text, void* any) {
  p->next->run(); // => A.run
  p.reset(); // => nothing
  (*p).reset(); // => A.reset
  all[0]->run(); // => B.run
  for (auto* each : all) each->run(); // => B.run
  for (auto& [name, b] : table) b->run(); // => B.run
  for (Table::iterator it = table.begin();;) it->second->run(); // => B.run
  table.find("a")->second->run(); // => B.run
  ref->run(); // => A.run
  ref.get().run(); // => A.run Ref.get
  ref[1].run(); // => A.run
  n->a.run(); // => A.run
  text.run(); // => nothing
  make().run(); // => B.run make
  find<A>()->run(); // => A.run find
  static_cast<B*>(any)->run(); // => B.run
  if (auto b = std::make_unique<B>()) b->run(); // => B B.run
  auto make = [p](B& b) { b.run(); }; // => B.run
  make(*all.front()); // => nothing
}
template <class T> void g(T t, T* raw, Ref<T> ref, lib::Ptr<A> foreign, QList<QPointer<A>> list) {
  raw->run(); // => ?
  typename T::value_type item; item.run(); // => ?
  std::conditional_t<true, A, B> either; either.run(); // => ?
  ref->get(); // => ?
  foreign->run(); // => ?
  (*foreign).run(); // => ?
  list.first()->run(); // => A.run
  t.run(); // => ?
}`,
  },
  templates: {
    "a.h": `struct A { void run(); friend void poke(A&) {} };
struct B { void run(); };
template <class D> struct Base { D& self(); };
template <class T> struct Box { template <class U> U as(); using Item = T; Item item(); };
template <class T> template <class U> U Box<T>::as() { item(); } // => Box.item
struct Both : A, Base<Both> { void own(); };`,
    "a.cpp": `#include "a.h"
void Both::own() try {
  self().run(); // => A.run Base.self
  [this] { poke(*this); }(); // => poke
} catch (const B& error) {
  error.run(); // => B.run
}
void f(Box<A> box, std::optional<B> maybe, std::function<A()> make, std::vector<std::pair<int, B>> pairs) {
  box.as<B>().run(); // => B.run Box.as
  box.item().run(); // => A.run Box.item
  maybe->run(); // => B.run
  make().run(); // => A.run
  pairs[0].second.run(); // => B.run
  std::for_each(pairs.begin(), pairs.end(), [](auto& each) { each.run(); }); // => ?
}`,
  },
  "a method defined once": {
    "a.cpp": `struct Label { void setText(int n) {} };
void f(Ui::Form* ui, QWidget* widget, lib::Ptr<QLabel> label) {
  ui->edit->setText(1); // => ?
  widget->parent()->setText(1); // => ?
  label->setText(1); // => ?
}`,
  },
  constructors: {
    "c.cpp": `struct T { T(); T(int n); };
struct U : T {
  U(int n)
    : T(n), // => T
      n(n) {} // => nothing
  int n;
};
int size();
void f(int n) {
  T a(1); // => T
  T b(n); // => T
  T c(size()); // => T size
  T d{1}; // => T
  T{}; // => T
  new T; // => T
  std::make_shared<T>(1); // => T
  T e; // => nothing
  new T*[n]; // => nothing
  T* p(nullptr); // => nothing
}`,
  },
  overloads: {
    "o.cpp": `struct Base {}; struct Derived : Base {}; enum Color { RED };
void put(int n);
void put(double n);
void put(const char* text);
void put(const std::string& text);
void put(Base& base);
void put(bool flag);
void take(const Base& base);
void take(Base&& base);
template <class T> void show(const T& any);
template <class T> void show(const std::vector<T>& all);
void show(int n);
struct List {
  int at(int n);
  int at(int n) const;
  void each() const { at(1); } // => List.at@15
};
struct Hiding : List { int at(const char* key); };
struct Using : List { using List::at; int at(const char* key); };
void f(Derived d, Base b, std::string s, std::vector<int> v, List& list, const List* fixed, Hiding h, Using u) {
  put(1); // => put@2
  put('a'); // => put@2
  put(RED); // => put@2
  put(1.5f); // => put@3
  put("a"); // => put@4
  put(s.c_str()); // => put@4
  put(s); // => put@5
  put(d); // => put@6
  put(1 < 2); // => put@7
  put(unknown()); // => ?
  take(b); // => take@8
  take(std::move(b)); // => take@9
  show(s); // => show@10
  show(v); // => show@11
  show(1); // => show@12
  show<int>(1); // => show@10
  list.at(1); // => List.at@14
  fixed->at(1); // => List.at@15
  h.at(0); // => Hiding.at
  u.at(1); // => List.at@14
}`,
  },
  specialisations: {
    "s.cpp": `template <class T> struct Codec { static void encode(); };
template <> struct Codec<int> { static void encode(); };
template <class T> struct Only;
template <> struct Only<int> { static void decode(); };
template <> struct Only<char> { static void decode(); };
template <class T> void f() {
  Codec<int>::encode(); // => Codec.encode@2
  Codec<char>::encode(); // => Codec.encode@1
  Codec<T>::encode(); // => ?
  Only<char>::decode(); // => ?
}`,
  },
  macros: {
    "log.h": `static inline void log_line(int n) {}
#define LOG(n) log_line(n) // => log_line
#define APPLY(log_line) log_line(1) // => nothing
struct ops { int (*read)(void); };
int read_all(void);`,
    "u.c": `#include "log.h"
int read(void) { return 0; }
void go(struct ops *ops, void (*read_all)(void)) {
  LOG(read()); // => LOG read
  ops->read(); // => nothing
  (*read_all)(); // => nothing
}`,
  },
  "the body of a test sees its fixture": {
    "t.cc": `struct Other { void Fill(); };
class CartTest : public testing::Test { protected: void Fill(); Other other; };
TEST_F(CartTest, Fills) {
  Fill(); // => CartTest.Fill
  EXPECT_NO_THROW({ other.Fill(); }); // => Other.Fill
}
TEST_CASE_METHOD(Other, "fills") {
  Fill(); // => Other.Fill
}`,
  },
  modules: {
    "cart.cppm": "export module shop.cart;\nexport int total();",
    "cart.cpp": "module shop.cart;\nint total() { return 1; }",
    "other.cppm": "export module other;\nexport int total() { return 2; }",
    "main.cpp": "import shop.cart;\nint main() { total(); } // => cart.cpp:total cart.cppm:total",
  },
});

checkReferences({
  C: {
    "a.h": `#define LIMIT 3
enum color { RED };
struct ops { int (*run)(int); struct inner { int depth; } in; union { int merged; }; };
typedef struct ops ops_t; // => type ops
extern int count;`,
    "a.c": `#include "a.h"
int count = LIMIT; // => read LIMIT
static int run(int n) { return n; }
static const ops_t table[] = { // => type ops_t
  { .run = run }, // => key ops.run, read run
};
void f(struct ops *o, int RED_) { // => type ops
  o->run(1); // => call ops.run
  o->merged = RED; // => read color.RED, write ops.merged
  struct inner i; // => type ops.inner
  count++; // => write count
  int count = 0;
  count++; // => nothing
}`,
  },
  "C++": {
    "a.cpp": `enum class Mode { On };
struct Base { static int made; int size; void tick(); };
int Base::made = 0; // => type Base
struct Derived : Base { // => base Base
  Derived(int own) : own(own) {} // => write Derived.own
  int own;
  int f() { return size; } // => read Base.size
};
void g() {
  auto m = Mode::On; // => read Mode.On, type Mode
  auto p = &Base::tick; // => read Base.tick, type Base
}`,
  },
});
