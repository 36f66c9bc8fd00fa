import { expect, test } from "bun:test";
import { cpp } from "../../extensions/code/languages/cpp/index.ts";
import { definitionsOf } from "../../extensions/code/link/file.ts";
import { kindOf } from "../../extensions/code/read/dialect.ts";
import { readFacts } from "../../extensions/code/read/syntax/read.ts";

const read = (source: string) => readFacts(cpp.dialects[1], source);

/** Each source, with what it defines and then what it calls. */
const SOURCES = {
  "export macros": [
    `class KIT_API Node;
    class KIT_API P final : public Base {
     public:
      KIT_INLINE explicit P(int n) NOEXCEPT;
      API virtual ~P();
      KIT_API static Node* make() NOEXCEPT DEPRECATED("no");
      int size_ GUARDED_BY(mu_) = 0;
      CONSTEXPR operator bool() const;
    };
    API BOOL WINAPI start(_In_ char* RESTRICT name);
    PUBLIC(Node *) parse(const char *text);
    static av_cold int open_codec(void) { return go(); }
    UNUSED(static int spare(int *n)) { return 0; }
    LUA_API int (lua_gettop) (lua_State *L);
    struct __attribute__((packed)) ALIGNED(8) header { int a; } PACKED;`,
    "class P, constructor P.P, method P.~P, method P.make, field P.size_, method P.operator bool, function start, function parse, function open_codec, function spare, function lua_gettop, struct header, field header.a",
    "ALIGNED DEPRECATED GUARDED_BY PUBLIC UNUSED go",
  ],
  Qt: [
    `QT_BEGIN_NAMESPACE
    class W : public QWidget {
      Q_OBJECT
      Q_PROPERTY(int n READ n WRITE setN)
      Q_DISABLE_COPY(W)
      W();
    public slots:
      void setN(int n) { emit changed(n); }
    signals:
      void changed(int n);
    };
    QT_END_NAMESPACE`,
    "class W, constructor W.W, method W.setN, method W.changed",
    "Q_DISABLE_COPY Q_PROPERTY changed",
  ],
  "a header for both languages": [
    `#ifndef A_H
    #define A_H
    #ifdef __cplusplus
    extern "C" {
    #endif
    enum color {
      RED DEPRECATED,
    #define GREEN_TOO 1
      GREEN = 2,
      COLORS(AS_ENUM)
    };
    typedef struct { int x; } point, *point_ptr;
    typedef struct list list;
    typedef BOOL (WINAPI *hook)(_In_ HANDLE, _In_ HANDLE);
    struct tcp {
      HANDLE_FIELDS
      STREAM_FIELDS
    };
    #define FIELDS \\
      int fd; \\

    typedef void (*callback)(int);
    #ifdef __cplusplus
    }
    #endif
    #endif`,
    "enum color, enum member color.RED, variable GREEN_TOO, enum member color.GREEN, struct point, field point.x, type point_ptr, type hook, struct tcp, variable FIELDS, type callback",
    "COLORS",
  ],
  "branches that split a construct": [
    `#ifdef _WIN32
    int wmain(void) {
    #else
    int main(void) {
    #endif
    #if FAST
      if (quick()) {
    #else
      if (slow()) {
    #endif
        run();
      }
    }
    #if 0
    it's not code: dead();
    #else
    void live() {}
    #endif`,
    "function wmain, function live",
    "quick run slow",
  ],
  "keywords of C++ as names in C": [
    `struct class { int private; struct class *this; };
    static void delete(struct class *this) { this->private = 0; }
    int copy(int old, int new, const char *template) { int try = use(new, template); delete(0); return try; }
    int add(a, b) int a; char *b; { return sum(a); }`,
    "struct class, field class.private, field class.this, function delete, function copy, function add",
    "delete sum use",
  ],
  "macros as statements": [
    `void f() {
      list_for_each(item, &head) { one(); }
      LOCK(m)
      two(va_arg(ap, char *), container_of(p, struct node, link));
      EXPECT_THROW(int n = three(), Error);
      CHECK_OP(a, <, four());
      printf("%" PRId64 "\\n", five());
      kernel<<<grid(), 2>>>(a);
      Guard guard(six());
    }`,
    "function f",
    "CHECK_OP EXPECT_THROW Guard LOCK container_of five four grid kernel list_for_each one printf six three two va_arg",
  ],
  tests: [
    `TEST(Cart, Totals) { a(); }
    TEST_F(CartTest, Empties) { b(); }
    TEST_CASE("carts add up", "[cart]") { SECTION("one") { c(); } }
    BOOST_AUTO_TEST_SUITE(carts)
    BOOST_AUTO_TEST_CASE(adds) { d(); }
    BOOST_AUTO_TEST_SUITE_END()`,
    "function Cart.Totals, function CartTest.Empties, function carts add up, function adds",
    "BOOST_AUTO_TEST_CASE BOOST_AUTO_TEST_SUITE BOOST_AUTO_TEST_SUITE_END SECTION TEST TEST_CASE TEST_F a b c d",
  ],
  "what the grammar lacks": [
    `template <class T> int f(const T&, typename X<T>::type* = 0, const char* = "");
    template <class T> auto g(T t) -> decltype(t.a(), void());
    template class Box<int>;
    extern template class Box<long>;
    struct S { S(int& a) : b{a} {} void m(int = {}); friend class ::T; };
    void h(S* s, void (S::*m)()) { (s->*m)(); }`,
    "function f, function g, struct S, constructor S.S, method S.m, function h",
    "a",
  ],
  "macros in lower case, and in a template's head": [
    `static void printflike(1, 2) log_line(const char *, ...);
    l_inline Node *main_position(Table *t) { return intop(+, a(R"x(")x"), offsetof(struct s, b)); }
    template <class T, ENABLE_IF(is_small<T>::value)> void small(T) = delete;
    void guarded() { TRY { b(); } CATCH(...) {} struct Local : Base { Local(int n) : Base(n) {} }; }`,
    "function log_line, function main_position, function small, function guarded, struct guarded.Local, constructor guarded.Local.Local",
    "Base CATCH ENABLE_IF a b intop offsetof printflike",
  ],
  modules: [
    "module;\n#include <a.h>\nexport module shop.cart;\nimport std;\nexport namespace shop { int total() { return sum(); } }",
    "function shop.total",
    "sum",
  ],
};

test.each(Object.entries(SOURCES))("%s", async (_title, [source, defined, called]) => {
  for (const text of [source, source.replaceAll("\n", "\r\n")]) {
    const facts = await read(text);
    expect({
      error: facts.syntaxErrorLine,
      defined: definitionsOf("", facts)
        .map(({ kind, qualifiedName }) => `${kind} ${qualifiedName}`)
        .join(", "),
      called: facts.called.trim(),
    }).toEqual({ error: undefined, defined, called });
  }
});

test("signatures and doc lines are those of the source", async () => {
  const facts = await read(`/// Adds up.
template <class T>
T sum(const T& a, /* more */ int n = 1) NOEXCEPT { return a; }
// The most.
#define MOST(a, b) \\
  ((a) > (b) ? (a) : (b))
/** Starts it. */
KIT_API void start();
`);
  expect(definitionsOf("", facts).map((it) => [it.signature, it.doc, it.startLine, it.endLine])).toEqual([
    ["T sum(const T& a, int n = 1) NOEXCEPT", "Adds up.", 2, 3],
    ["#define MOST(a, b)", "The most.", 5, 6],
    ["void start()", "Starts it.", 8, 8],
  ]);
});

test("every usual extension is read, in any letter case", () => {
  const extensions = "c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp tcc ino cu cuh cppm ixx CPP H".split(" ");
  expect(extensions.filter((each) => !kindOf(cpp.dialects, `a.${each}`))).toEqual([]);
});

test("half-written code is reported, and never throws", async () => {
  expect((await read("void f() {\n  a()\n  b();\n}\n")).syntaxErrorLine).toBe(2);
  for (const [source] of Object.values(SOURCES)) {
    for (let end = 0; end < source.length; end += 3) expect((await read(source.slice(0, end))).definitions).toBeArray();
  }
});

test.each([
  ["brackets", `int a = ${"(".repeat(20_000)}1${")".repeat(20_000)};`],
  ["a table", `int a[] = {${"A, ".repeat(50_000)}};`],
  ["macros", "ENTRY(a, b)\n".repeat(30_000)],
  ["members", `#define A x${".y".repeat(30_000)}`],
  ["branches", `${"#if A\nint a;\n".repeat(3000)}${"#endif\n".repeat(3000)}`],
])(
  "a huge run of %s is read",
  async (_title, source) => {
    expect((await read(`${source}\nvoid last() {}`)).definitions.at(-1)[0]).toBe("last");
  },
  30_000,
);
