/**
 * Random programs in six languages, and random edits to them. They have every kind of dependence between files that cgc
 * knows: few names are shared widely, as functions, methods, callbacks, bases, decorators, aliases and receivers.
 */
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Dice } from "../../scripts/soak/dice.ts";
import { writeFiles } from "../support/sandbox.ts";

const FUNCTIONS = ["load", "save", "check", "wrap", "render", "merge", "apply", "fetch"];
const TYPES = ["Base", "Store", "Cache", "View", "Model"];
const PARAMETERS = ["value", "then", "item"];
const MODULES = ["app", "core", "pkg/util", "pkg/io", "pkg/deep/model", "extra/tool", "extra/core", "one/two/three"];

const indent = (lines: string[]): string[] => lines.map((line) => `    ${line}`);
const lower = (type: string): string => type.toLowerCase();
const typed = (names: string[], as: (name: string) => string): string => names.map(as).join(", ");

function callText({ style, name, type, args }, self: string, create: string): string {
  const receiver = { plain: "", self: `${self}.`, type: `${type}.`, variable: `${lower(type)}.` }[style];
  return style === "new" ? `${create}${type}(${args})` : `${receiver}${name}(${args})`;
}

function python({ imports, definitions }) {
  const routine = ({ name, parameters, calls, decorator, locals }, self = []) => [
    ...(decorator ? [`@${decorator}`] : []),
    `def ${name}(${[...self, ...parameters].join(", ")}):`,
    ...indent([...locals.map((type) => `${lower(type)} = ${type}()`), ...calls.map((it) => callText(it, "self", ""))]),
  ];
  return [
    ...imports.map(
      ({ name, from, alias }) => `from ${from.replaceAll("/", ".")} import ${name}${alias ? ` as ${alias}` : ""}`,
    ),
    ...definitions.flatMap((item) => {
      if (item.kind === "variable") return [`${item.name} = 1`];
      if (item.kind === "function") return routine(item);
      const bases = [...item.bases, ...(item.meta ? [`metaclass=${item.meta}`] : [])];
      return [
        `class ${item.name}(${bases.join(", ")}):`,
        ...indent(item.methods.flatMap((it) => routine(it, ["self"]))),
      ];
    }),
  ];
}

function ecmascript({ imports, definitions }, path: string, annotation: string) {
  const relative = (to: string): string => `./${"../".repeat(path.split("/").length - 1)}${to}`;
  const routine = ({ name, parameters, calls, locals, lazy }, keyword: string) => [
    `${keyword}${name}(${typed(parameters, (each) => each + annotation)}) {`,
    ...locals.map((type) => `  const ${lower(type)} = new ${type}();`),
    ...calls.map((it) => `  ${callText(it, "this", "new ")};`),
    ...(lazy ? [`  import("${relative(lazy)}");`] : []),
    "}",
  ];
  return [
    ...imports.map(
      ({ name, from, alias }) => `import { ${name}${alias ? ` as ${alias}` : ""} } from "${relative(from)}";`,
    ),
    ...definitions.flatMap((item) => {
      if (item.kind === "variable") return [`export const ${item.name} = 1;`];
      if (item.kind === "function") return routine(item, "export function ");
      if (item.isInterface && annotation) return [`export interface ${item.name} { size: number }`];
      const base = item.bases.length > 0 ? ` extends ${item.bases[0]}` : "";
      return [`export class ${item.name}${base} {`, ...item.methods.flatMap((it) => routine(it, "")), "}"];
    }),
  ];
}

function go({ imports, definitions }, path: string) {
  const routine = ({ name, parameters, calls, locals }, receiver = "") => [
    `func ${receiver}${name}(${typed(parameters, (each) => `${each} any`)}) {`,
    ...indent([...locals.map((type) => `${lower(type)} := ${type}{}`), ...calls.map((it) => callText(it, "self", ""))]),
    "}",
  ];
  return [
    `package ${path.split("/").at(-2) ?? "main"}`,
    ...imports.map(({ from, alias }) => `import ${alias ?? ""} "example/${from}"`),
    ...definitions.flatMap((item) => {
      if (item.kind === "variable") return [`var ${item.name} = 1`];
      if (item.kind === "function") return routine(item);
      if (item.isInterface)
        return [`type ${item.name} interface {`, ...item.methods.map(({ name }) => `${name}()`), "}"];
      const methods = item.methods.flatMap((it) => routine(it, `(self *${item.meta ?? item.name}) `));
      return [`type ${item.name} struct {`, ...item.bases, "}", ...methods];
    }),
  ];
}

function java({ imports, definitions }, path: string) {
  const packageOf = (module: string): string => ["example", ...module.split("/").slice(0, -1)].join(".");
  const head = ({ name, parameters }) => `public void ${name}(${typed(parameters, (each) => `Object ${each}`)})`;
  const routine = (it) => [
    `${head(it)} {`,
    ...it.locals.map((type) => `  ${type} ${lower(type)} = null;`),
    ...it.calls.map((call) => `  ${callText(call, "this", "new ")};`),
    "}",
  ];
  return [
    `package ${packageOf(path)};`,
    ...imports.map(({ name, from, alias }) => `import ${packageOf(from)}.${alias ? "*" : name};`),
    ...definitions.flatMap((item) => {
      if (item.kind === "variable") return [];
      if (item.kind === "function") return [`class Tools_${item.name} {`, ...routine(item), "}"];
      if (item.isInterface) return [`interface ${item.name} {`, ...item.methods.map((it) => `${head(it)};`), "}"];
      const bases = item.bases.map((base, at) => ` ${at === 0 ? "implements" : ","} ${base}`).join("");
      const injected = item.meta ? [`@Autowired private ${item.meta} ${lower(item.meta)};`] : [];
      return [`@Service class ${item.name}${bases} {`, ...injected, ...item.methods.flatMap(routine), "}"];
    }),
  ];
}

function rust({ imports, definitions }) {
  const routine = ({ name, parameters, calls, locals }, self = []) => [
    `fn ${name}(${[...self, ...parameters.map((each) => `${each}: u8`)].join(", ")}) {`,
    ...locals.map((type) => `  let ${lower(type)} = ${type}::new();`),
    ...calls.map((it) => `  ${callText(it, "self", "").replace(/^([A-Z]\w+)\./, "$1::")};`),
    "}",
  ];
  return [
    ...imports.map(
      ({ name, from, alias }) => `use crate::${from.replaceAll("/", "::")}::${name}${alias ? ` as ${alias}` : ""};`,
    ),
    ...definitions.flatMap((item) => {
      if (item.kind === "variable") return [`const ${item.name}: u8 = 1;`];
      if (item.kind === "function" && !item.decorator) return routine(item);
      if (item.kind === "function")
        return ["mod inner {", ...routine(item), `fn up() { super::${item.decorator}(); }`, "}"];
      const methods = item.methods.flatMap((it) => routine(it, ["&self"]));
      if (item.isInterface) return [`trait ${item.name} {`, ...methods, "}"];
      const trait = item.bases.length > 0 ? `${item.bases[0]} for ` : "";
      return [`struct ${item.name};`, `impl ${trait}${item.meta ?? item.name} {`, ...methods, "}"];
    }),
  ];
}

const component = (module, path) => ['<script lang="ts">', ...ecmascript(module, path, ": any"), "</script>"];

const RENDER = {
  py: python,
  ts: (module, path) => ecmascript(module, path, ": any"),
  tsx: (module, path) => ecmascript(module, path, ": any"),
  js: (module, path) => ecmascript(module, path, ""),
  vue: component,
  svelte: component,
  go,
  java,
  rs: rust,
};

const EDITS = ["body", "body", "shift", "rename", "signature", "bases", "imports", "define", "undefine", "swap"];
const FILE_EDITS = ["add", "add", "move", "delete", "branch"];

export class Program {
  readonly #root: string;
  readonly #dice: Dice;
  readonly #extensions: string[];
  /** By path. A module is never changed in place, so a copy of this map is a branch. */
  #modules = new Map();
  #otherBranch = new Map();

  constructor(root: string, dice: Dice, extensions: string[]) {
    this.#root = root;
    this.#dice = dice;
    this.#extensions = extensions;
    for (const name of MODULES.slice(0, 6)) this.#modules.set(this.#pathOf(name), this.#module());
    for (const extension of extensions) this.#modules.set(`a_first.${extension}`, this.#module());
    this.#otherBranch = new Map(this.#modules);
    this.#save(new Map());
  }

  /** Returns what it did. */
  edit(): string {
    const before = new Map(this.#modules);
    const kind = this.#dice.pick([...EDITS, ...FILE_EDITS]);
    const path = this.#dice.pick([...before.keys()]);
    const elsewhere = this.#pathOf(this.#dice.pick(MODULES));
    if (EDITS.includes(kind)) this.#modules.set(path, this.#edited(structuredClone(before.get(path)), kind));
    if ((kind === "move" || kind === "delete") && before.size > 4) this.#modules.delete(path);
    if (kind === "move")
      this.#modules.set(elsewhere.replace(/\.\w+$/, path.slice(path.lastIndexOf("."))), before.get(path));
    if (kind === "add") this.#modules.set(elsewhere, this.#module());
    if (kind === "branch") [this.#modules, this.#otherBranch] = [this.#otherBranch, this.#modules];
    this.#save(before);
    return `${kind} ${path}`;
  }

  #edited(module, kind: string) {
    const dice = this.#dice;
    const types = module.definitions.filter((item) => item.kind === "type");
    const routines = [
      ...module.definitions.filter((item) => item.kind === "function"),
      ...types.flatMap((it) => it.methods),
    ];
    const routine = dice.pick(routines) ?? {};
    const renamed = dice.pick([...routines, ...types]) ?? {};
    if (kind === "body") routine.calls = this.#routine().calls;
    if (kind === "shift") module.blankLines = dice.below(5);
    if (kind === "rename") renamed.name = dice.pick(renamed.kind === "type" ? TYPES : FUNCTIONS);
    if (kind === "signature") routine.parameters = this.#routine().parameters;
    if (kind === "bases" && types.length > 0) dice.pick(types).bases = this.#some(TYPES, 2);
    if (kind === "imports") module.imports = this.#module().imports;
    if (kind === "define") module.definitions.splice(dice.below(3), 0, this.#definition());
    if (kind === "undefine") module.definitions.splice(dice.below(module.definitions.length || 1), 1);
    if (kind === "swap") module.definitions.reverse();
    return module;
  }

  #save(before: Map<string, unknown>): void {
    for (const path of before.keys()) if (!this.#modules.has(path)) rmSync(join(this.#root, path));
    for (const [path, module] of this.#modules) {
      const lines = RENDER[path.split(".").at(-1)](module, path);
      writeFiles(this.#root, { [path]: `${"\n".repeat(module.blankLines)}${lines.join("\n")}\n` });
    }
  }

  #pathOf(module: string): string {
    return `${module}.${this.#dice.pick(this.#extensions)}`;
  }

  #some<T>(items: T[], most: number): T[] {
    return this.#dice.shuffle(items).slice(0, this.#dice.below(most + 1));
  }

  #rarely<T>(items: T[]): T | undefined {
    return this.#dice.below(4) === 0 ? this.#dice.pick(items) : undefined;
  }

  #module() {
    const imports = this.#some([...FUNCTIONS, ...TYPES], 3).map((name) => ({
      name,
      from: this.#dice.pick(MODULES),
      alias: this.#rarely(TYPES.includes(name) ? TYPES : FUNCTIONS),
    }));
    const definitions = Array.from({ length: 1 + this.#dice.below(4) }, () => this.#definition());
    return { blankLines: this.#dice.below(3), imports, definitions };
  }

  #definition() {
    const kind = this.#dice.pick(["function", "function", "type", "type", "type", "variable"]);
    if (kind === "function") return this.#routine();
    if (kind === "variable") return { kind, name: this.#dice.pick([...FUNCTIONS, ...TYPES]) };
    return {
      kind,
      name: this.#dice.pick(TYPES),
      bases: this.#some(TYPES, 2),
      /** A metaclass, an injected field, or the type that methods are declared on. */
      meta: this.#rarely(TYPES),
      isInterface: this.#dice.below(4) === 0,
      methods: Array.from({ length: 1 + this.#dice.below(3) }, () => this.#routine()),
    };
  }

  #routine() {
    const dice = this.#dice;
    const calls = Array.from({ length: 1 + dice.below(3) }, () => ({
      style: dice.pick(["plain", "plain", "self", "type", "variable", "variable", "new"]),
      name: dice.pick([...FUNCTIONS, ...PARAMETERS]),
      type: dice.pick(TYPES),
      args: this.#some([...FUNCTIONS, "1"], 2).join(", "),
    }));
    return {
      kind: "function",
      name: dice.pick(FUNCTIONS),
      parameters: this.#some(PARAMETERS, 3),
      locals: this.#some(TYPES, 2),
      calls,
      decorator: this.#rarely(FUNCTIONS),
      lazy: this.#rarely(MODULES),
    };
  }
}
