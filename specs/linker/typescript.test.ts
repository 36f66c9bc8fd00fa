import { checkLinks } from "./cases.ts";

/** Two classes with the same method, so that only a type can tell them apart. */
const pets = "export class Cat { speak() {} }\nexport class Dog { speak() {} }";
const withPets = (code: string) => ({ "pets.ts": pets, "use.ts": `import { Cat, Dog } from "./pets.js";\n${code}` });
const run = "export function run() {}";
// biome-ignore lint/suspicious/noTemplateCurlyInString: this is how tsconfig.json spells it.
const CONFIG_DIR = "${configDir}";

checkLinks({
  "imports lead through re-exports, defaults and namespaces": {
    "lib/a.ts": `${run}\nexport default function main() {}\nexport namespace N { export const deep = () => {}; }`,
    "lib/index.ts": 'export * from "./a";\nexport { run as start } from "./a";\nexport * as all from "./a";',
    "other.ts": run,
    "use.ts": `
import entry from "./lib/a.js";
import { start as go, all, N } from "./lib";
import * as lib from "./lib/index.ts";
entry(); // => main
go(); // => lib/a.ts:run
all.run(); // => lib/a.ts:run
lib.run(); // => lib/a.ts:run
N.deep(); // => N.deep
const { run } = await import("./other");
run(); // => other.ts:run`,
  },
  "tsconfig paths, with extends, comments and a BOM": {
    "config/base.json": '\ufeff{ // shared\r\n "compilerOptions": { "paths": { "@/*": ["../src/*"], }, } }',
    "tsconfig.json": '{ "extends": ["./tsconfig.json", "./config/base"] }',
    "src/a.ts": run,
    "a.ts": run,
    "use.ts": 'import { run } from "@/a";\nrun(); // => src/a.ts:run',
  },
  "tsconfig paths that start at the configuration in use": {
    "base.json": JSON.stringify({ compilerOptions: { paths: { "~/*": [`${CONFIG_DIR}/src/*`] } } }),
    "rooted.json": JSON.stringify({ compilerOptions: { baseUrl: CONFIG_DIR } }),
    "app/tsconfig.json": '{ "extends": ["../base.json", "../rooted.json"] }',
    "app/src/a.ts": run,
    "app/b.ts": run,
    "src/a.ts": run,
    "app/use.ts": `import * as a from "~/a"; import * as b from "b";
a.run(); // => app/src/a.ts:run
b.run(); // => app/b.ts:run`,
  },
  "what is exported under another name": {
    "named.js": "module.exports = async function stamp() {}",
    "unnamed.js": "module.exports = () => {}",
    "class.js": "module.exports = class Queue {}",
    "object.js": "function seal() {}\nmodule.exports = { mark: seal }",
    "api.ts": "function sign() {}\nexport const api = { mark: sign }\nexport default function () {}",
    "folder/index.ts": 'export { default } from "../api";',
    "src/money.js": "export default function format() {}",
    "use.js": `
const a = require("./named"), b = require("./unnamed"), Q = require("./class"), o = require("./object");
import c from "./named"; import d, { api } from "./api"; import e from "./folder"; import f from "@/money";
a(); // => stamp
b(); // => unnamed.js:default
c(); // => stamp
d(); // => api.ts:default
e(); // => api.ts:default
f(); // => ?
new Q(); // => Queue
o.mark(); // => seal
api.mark(); // => sign`,
  },
  "wrapped and lazily loaded components": {
    "page.tsx": "function Page() {}\nexport function Side() {}\nexport default connect(select)(React.memo(Page));",
    "inline.tsx": "export default observer(function Inline() {});",
    "use.tsx": `
import Home from "./page"; import Other from "./inline"; import { Side } from "./page";
const Fast = memo(Side), Late = lazy(() => import("./page")), Store = create(Side);
const Picked = dynamic(() => import("./page").then((m) => m.Side));
<Home />; // => Page
<Other />; // => Inline
<Fast />; // => Fast Side
<Late />; // => Late Page
<Picked />; // => Picked Side
<Store />; // => Store`,
  },
  "a call with type arguments after an operator": withPets(`
class Shop { async get<T>(): Promise<T> {} }
const pet = await new Shop().get<Cat>(); // => Shop Shop.get
pet.speak(); // => Cat.speak
!new Shop().get<Cat>(); // => Shop Shop.get`),
  "no match by name starts from a library or from super": {
    ...withPets(`import far, { Base, Client } from "far"; import { Repo } from "./repo";
far.make("a").speak(); // => nothing
far.first([new Cat()]).speak(); // => ? Cat
class Own extends lost { run() { super.speak(); } } // => nothing
import { Orm } from "unlisted";
function f(orm: Orm) { orm.user.findMany(); } // => ?`),
    "repo.ts": "export class Repo { findMany() {} }",
    "package.json": '{ "dependencies": { "far": "1" } }',
  },
  "workspace packages lead to their sources": {
    "package.json": '{ "dependencies": { "far": "1" }, "imports": { "#own/*": "./own/*.js" } }',
    "own/x.ts": run,
    "packages/a/package.json": '{ "name": "@x/a", "exports": { ".": "./dist/index.js", "./*": "./dist/parts/*.js" } }',
    "packages/a/src/index.ts": run,
    "packages/a/src/parts/b.ts": run,
    "packages/broken/package.json": "{ not json",
    "use.ts": `
import * as a from "@x/a"; import * as b from "@x/a/b"; import * as c from "#own/x";
import * as far from "far"; import * as lost from "~/lost";
a.run(); // => packages/a/src/index.ts:run
b.run(); // => packages/a/src/parts/b.ts:run
c.run(); // => own/x.ts:run
far.run(); // => nothing
lost.run(); // => ?`,
  },
  "CommonJS and prototypes": {
    "a.js": "function run() {}\nmodule.exports = { run };",
    "b.js": "exports.run = function () {};",
    "c.js": `
function Cat() {}
Cat.prototype.speak = function () {};
Cat.prototype.twice = function () {
  this.speak(); // => Cat.speak
};
class Dog { speak() {} }
module.exports = Cat;`,
    "use.js": `
const { run } = require("./a");
const Pet = require("./c");
run(); // => a.js:run
require("./b").run(); // => b.js:run
new Pet().speak(); // => Cat Cat.speak`,
  },
  "every kind of class member": withPets(`
abstract class Home {
  constructor(private readonly cat: Cat) {}
  dog = new Dog();
  arrow = () => {};
  #hidden() {}
  abstract later(): Promise<Cat>;
  get pet() { return this.dog; }
  async all() {
    this.cat.speak(); // => Cat.speak
    this.pet.speak(); // => Dog.speak
    this.arrow(); // => Home.arrow
    this.#hidden(); // => Home.#hidden
    (await this.later()).speak(); // => Cat.speak Home.later
  }
}`),
  "generics, aliases and overloads": withPets(`
type Pair<T> = { first: T };
declare function same<T>(x: T): T;
function pick(): Cat;
function pick(n: number): Dog;
function pick(n?: number): any {}
function f<B extends Dog>(pair: Readonly<Pair<Cat>>, bound: B, byName: Map<string, Dog>, loose: any) {
  pair.first.speak(); // => Cat.speak
  bound.speak(); // => Dog.speak
  same(bound).speak(); // => Dog.speak same
  byName.get("")?.speak(); // => Dog.speak
  pick(1).speak(); // => Dog.speak pick
  if (loose instanceof Cat) loose.speak(); // => Cat.speak
  loose.speak(); // => ?
}`),
  "a callback's parameters take their types from its place": withPets(`
declare function visit(options: { each(pet: Dog): void }, done: (pet: Cat) => void): void;
declare const cats: Cat[];
cats.map(() => new Dog()).forEach((pet) =>
  pet.speak()); // => Dog.speak
visit({ each(pet) {
  pet.speak(); // => Dog.speak
} }, (pet) => {
  pet.speak(); // => Cat.speak
});`),
  "blocks and parameters hide outer names": withPets(`
function run() {}
function f(run: () => void) {
  run(); // => nothing
  const pet = new Cat();
  { const pet = new Dog();
    pet.speak(); } // => Dog.speak
  pet.speak(); // => Cat.speak
}`),
  "valid syntax that the grammar stumbles over": withPets(`
interface Maker<in out T> {
    <A extends Cat>(a: A): A
    <B extends Dog>(b: B, c: T): B
    pet: Dog
}
declare const maker: Maker<Cat>
maker.pet.speak() // => Dog.speak`),
  "components and their scripts": {
    "Button.tsx": "export const Button = () => <div />;\nexport function div() {}",
    "App.jsx": 'import { Button } from "./Button";\nconst app = <div><Button /></div>; // => Button',
    "Page.vue": `<template>\n<p/></template>\n<script setup lang="ts">\nimport { div } from "./Button";\ndiv(); // => div\n</script>`,
  },
  "the 65th alternative is unknown": withPets(`
${Array.from({ length: 64 }, (_, index) => `class C${index} {}`).join(" ")}
type Many = ${Array.from({ length: 63 }, (_, index) => `C${index}`).join(" | ")};
declare const within: Many | Cat, past: Many | C63 | Cat;
within.speak(); // => Cat.speak
past.speak(); // => ?`),
  "a chain of a thousand calls ends": withPets(
    `declare const start: any;\nstart${".next()".repeat(1000)}.speak(); // => ?`,
  ),
});
