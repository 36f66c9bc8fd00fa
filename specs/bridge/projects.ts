/** Random small projects and random edits to them. Few names are shared widely, so an edit moves other files' edges. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { writeFiles } from "../support/sandbox.ts";

const FUNCTIONS = ["load", "save", "check", "wrap", "render", "merge"] as const;
const CLASSES = ["Base", "Store", "Cache"] as const;
const MODULES = ["app", "core", "pkg/util", "pkg/io", "pkg/deep/model", "extra/tool"] as const;

const functionName = fc.constantFrom(...FUNCTIONS);
const moduleName = fc.constantFrom(...MODULES);
const calls = fc.array(fc.constantFrom(...FUNCTIONS, ...CLASSES), { minLength: 1, maxLength: 3 });
const definition = fc.oneof(
  fc.record({
    kind: fc.constant("function"),
    name: functionName,
    calls,
    decorator: fc.option(functionName, { freq: 2 }),
  }),
  fc.record({
    kind: fc.constant("class"),
    name: fc.constantFrom(...CLASSES),
    calls,
    base: fc.constantFrom(...CLASSES, "Error"),
    method: functionName,
  }),
);
const module = fc.record({
  blankLines: fc.nat(2),
  imports: fc.uniqueArray(fc.tuple(fc.constantFrom(...FUNCTIONS, ...CLASSES), moduleName), {
    selector: ([name]) => name,
    maxLength: 3,
  }),
  definitions: fc.uniqueArray(definition, { selector: ({ name }) => name, minLength: 1, maxLength: 4 }),
});
const edit = fc.oneof(
  fc.record({ kind: fc.constant("write"), at: moduleName, module }),
  fc.record({ kind: fc.constant("define"), at: moduleName, definition }),
  fc.record({ kind: fc.constant("rename"), at: moduleName, to: functionName }),
  fc.record({ kind: fc.constant("move"), at: moduleName, to: moduleName }),
  fc.record({ kind: fc.constantFrom("undefine", "shift", "delete"), at: moduleName }),
);

type Value<A> = A extends fc.Arbitrary<infer T> ? T : never;
type Module = Value<typeof module>;
export type Edit = Value<typeof edit>;

export const history = (rounds: number) =>
  fc.record({
    start: fc.array(module, { minLength: 4, maxLength: 4 }),
    rounds: fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: rounds, maxLength: rounds }),
  });

export interface Language {
  extension: string;
  render(module: Module, path: string): string[];
}

export const PYTHON: Language = {
  extension: "py",
  render: ({ imports, definitions }) => [
    ...imports.map(([name, from]) => `from ${from.replaceAll("/", ".")} import ${name}`),
    ...definitions.flatMap((item) =>
      item.kind === "function"
        ? [
            ...(item.decorator ? [`@${item.decorator}`] : []),
            `def ${item.name}(value):`,
            ...item.calls.map((name) => `    value = ${name}(value)`),
          ]
        : [
            `class ${item.name}(${item.base}):`,
            `    def on_${item.method}(self, value):`,
            ...item.calls.map((name) => `        ${name}(self.on_save(value))`),
          ],
    ),
  ],
};

export const TYPESCRIPT: Language = {
  extension: "ts",
  render: ({ imports, definitions }, path) => [
    ...imports.map(([name, from]) => `import { ${name} } from "./${"../".repeat(path.split("/").length - 1)}${from}";`),
    ...definitions.flatMap((item) => {
      const body = item.calls.map((name) => `  ${/^[A-Z]/.test(name) ? "new " : ""}${name}(value);`);
      return item.kind === "function"
        ? [`export function ${item.name}(value: number) {`, ...body, "}"]
        : [
            `@${item.method}`,
            `export class ${item.name} extends ${item.base} {`,
            `on_${item.method}(value: number) {`,
            ...body,
            "  this.on_save(value);",
            "}}",
          ];
    }),
  ],
};

export class Project {
  readonly #modules = new Map<string, Module>();
  readonly #root: string;
  readonly #language: Language;

  constructor(root: string, language: Language, start: Module[]) {
    this.#root = root;
    this.#language = language;
    for (const [index, module] of start.entries()) this.#put(MODULES[index] ?? "app", module);
  }

  /** An edit to a module that does not exist goes to one that does. */
  apply(edit: Edit): void {
    const at = edit.kind === "write" || this.#modules.has(edit.at) ? edit.at : [...this.#modules.keys()][0];
    if (edit.kind === "write") this.#put(edit.at, edit.module);
    const module = at && this.#modules.get(at);
    if (!at || !module) return;
    const except = (name: string) => module.definitions.filter((item) => item.name !== name);
    const first = module.definitions.find((item) => item.kind === "function");
    if (edit.kind === "define")
      this.#put(at, { ...module, definitions: [edit.definition, ...except(edit.definition.name)] });
    if (edit.kind === "undefine") this.#put(at, { ...module, definitions: module.definitions.slice(1) });
    if (edit.kind === "shift") this.#put(at, { ...module, blankLines: module.blankLines + 1 });
    if (edit.kind === "rename" && first) {
      const definitions = except(edit.to).map((item) => (item === first ? { ...first, name: edit.to } : item));
      this.#put(at, { ...module, definitions });
    }
    if (edit.kind === "delete" || edit.kind === "move") {
      this.#modules.delete(at);
      rmSync(join(this.#root, `${at}.${this.#language.extension}`));
    }
    if (edit.kind === "move") this.#put(edit.to, module);
  }

  #put(path: string, module: Module): void {
    this.#modules.set(path, module);
    const text = `${"\n".repeat(module.blankLines)}${this.#language.render(module, path).join("\n")}\n`;
    writeFiles(this.#root, { [`${path}.${this.#language.extension}`]: text });
  }
}
