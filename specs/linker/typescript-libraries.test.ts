/** What published TypeScript libraries write, and the first corpora did not. */
import { describe } from "bun:test";
import { checkLinks } from "./cases.ts";

const CLASSES = "class A { run() {} }\nclass B { run() {} }\n";

describe("callers", () =>
  checkLinks({
    "valid syntax that the grammar stumbles over": {
      "a.ts": `export type * from "./b";
${CLASSES}
type Message = \`use \\\`class\\\` here\`;
interface Box<
  // a comment
  in out T,
> {}
interface Make {
  <T>(value: T): (other: T) => Box<T>
  /** Another overload. */
  <T, U>(
    value: T, other: U
  ): A
}
declare const make: Make;
const real = importOriginal<typeof import("./b")>();
make(1, 2).run(); // => A.run make`,
    },
    "a receiver whose type is made from itself": {
      "a.ts": `class A {
  run() {}
  go(this: this) { this.run(); } // => A.run
  stop(this: this["other"]) { this.run(); } // => ?
}
class B { run() {} }`,
    },
    "a guard that is declared by a function's type": {
      "a.ts": `${CLASSES}const isA = makeGuard() as (value: unknown) => value is A;
function f(x: A | B) { if (isA(x)) x.run(); } // => A.run isA`,
    },
    "the element of a fold": {
      "a.ts": `${CLASSES}declare const all: A[];\nall.reduce((sum, each) => sum + each.run(), 0); // => A.run`,
    },
    "a static method with a namesake": {
      "a.ts": `class A {
  static load() {}
  load() {}
}
A.load(); // => A.load@2
new A().load(); // => A.load@3 A@1`,
    },
    "a method of the browser's is not taken for our only one": {
      "a.ts": `class View { translate() {} }
function draw(context: CanvasRenderingContext2D) { context.translate(); } // => ?`,
    },
    "React's hooks": {
      "a.tsx": `import { useMemo, useRef, useState } from "react";
${CLASSES}
useRef<A>(null).current.run(); // => A.run
const [state] = useState<B>();
state.run(); // => B.run
const kept = useMemo(() => new A(), []);
kept.run(); // => A.run`,
    },
  }));
