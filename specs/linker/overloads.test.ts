/** Java's overloads and Go's type arguments. */
import { expect, test } from "bun:test";
import { checkLinks, load } from "./cases.ts";

checkLinks({
  "Java: by count, then by type, and a tie is a match by name": {
    "A.java": `import java.io.*;
import java.util.*;
class A {
  void put(long a) {}
  void put(String a) {}
  void put(Object a) {}
  void put(Reader a) {}
  void put(Collection<String> a) {}
  void put(int a, int b) {}
  void use(Integer boxed, ArrayList<String> list, Other other) {
    put(1); // => A.put@4
    put(boxed); // => A.put@6
    put("a" + 1); // => A.put@5
    put(list.toString()); // => A.put@5
    put(new StringReader("")); // => A.put@7
    put(list); // => A.put@8
    put(list.iterator()); // => A.put@6
    put(other.x(), other.y()); // => A.put@9
    put(other.x()); // => ?
  }
}`,
  },
  "Java: varargs, arrays, null and lambdas": {
    "A.java": `import java.io.*;
import java.util.function.*;
class A {
  void put(String a, String b, InputStream c) {}
  void put(String... all) {}
  void sum(int[] all) {}
  void sum(char all[]) {}
  void set(int a) {}
  void set(A a) {}
  void run(Supplier<A> job) {}
  void run(String name) {}
  void use(InputStream in, String[] words, char[] letters) {
    put("a", "b", "c"); // => A.put@5
    put("a", "b", in); // => A.put@4
    put("a", "b", null); // => A.put@4
    put(words); // => A.put@5
    sum(letters); // => A.sum@7
    set(null); // => A.set@9
    run(() -> this); // => A.run@10
    run(A::new); // => A.run@10
  }
}`,
  },
  "Java: a library's base may have the overload that is meant": {
    "A.java": `import java.io.*;
class A extends FilterInputStream {
  public int read(byte[] b, int o, int n) { return 0; }
  void use() throws Exception {
    read(new byte[1]); // => ?
    read(new byte[1], 0, 1); // => A.read
  }
}`,
  },
  "Java: collections, their subclasses, and the parameters of lambdas": {
    "A.java": `import java.util.*;
import java.util.function.*;
class B { void go() {} }
class C { void go() {} }
class Bs extends ArrayList<B> {}
interface Visitor { void visit(C c); }
class A {
  void walk(Visitor visitor) {}
  void use(Bs bs, Map<String, C> byName, Function<String, B> make) {
    bs.get(0).go(); // => B.go
    for (var each : bs) each.go(); // => B.go
    bs.forEach(b -> b.go()); // => B.go
    for (var entry : byName.entrySet()) entry.getValue().go(); // => C.go
    make.apply("a").go(); // => B.go
    walk(c -> c.go()); // => A.walk C.go
  }
}`,
  },
  "Go: a type argument that is a pointer or is generic itself": {
    "a.go": `package m
type Box[T any] struct{}
type Node struct{}
func Make[T any]() {}
func use() {
	Make[*Node]() // => Make
	Make[Box[*Node]]() // => Make
}`,
  },
  "Go: explicit type arguments, and table tests": {
    "go.mod": "module example.com/m\n",
    "a.go": `package m
type S struct{}
func (S) Go() {}
type O struct{}
func (O) Go() {}
func get[T any](a ...int) (t T) { return }
func use(makers []func(int) O, i int) {
	get[string](1, 2) // => get
	get[[]string](1, 2) // => get
	get[S](1).Go() // => S.Go get
	get[O]().Go() // => O.Go get
	makers[i](1).Go() // => O.Go
	for _, tt := range []struct{ s S }{{}} {
		tt.s.Go() // => S.Go
	}
	for _, tt := range map[string]struct{ o *O }{} {
		tt.o.Go() // => O.Go
	}
}`,
  },
});

const open = load({
  shapes: {
    "A.java": `class A {
  A(int size) {}
  A(String name) {}
  void draw(int x) {}
  void draw(String x) {}
}
class B extends A {
  void draw(String x) {}
  void use(Other other) {
    new A(1);
    new A("a");
    new A(other.x());
  }
}`,
  },
});

test("a construction may run only the constructor that its arguments choose", async () => {
  const { graph } = open("shapes");
  const linesOf = async (line) => {
    const { indirect } = await graph.callers(graph.at("A.java", line));
    return indirect.flatMap(({ sites }) => sites.map((site) => site.line));
  };
  expect([await linesOf(2), await linesOf(3)]).toEqual([
    [10, 12],
    [11, 12],
  ]);
});

test("a method overrides only the overload that takes the same types", async () => {
  const { graph } = open("shapes");
  expect((await graph.overridden(graph.at("A.java", 8))).map(({ line }) => line)).toEqual([5]);
});
