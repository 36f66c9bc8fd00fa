/** Dead code of each kind, as each language writes it. All of it is public, which is the harder case. */

export type Kind = "function" | "method" | "class" | "constant" | "file";
type Writer = (name: string, beside: string) => string;

const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

const script: Partial<Record<Kind, Writer>> = {
  function: (name) => `export function ${name}() { return 1; }`,
  method: (name) => `${name}() { return 1; }`,
  class: (name) => `export class ${capitalized(name)} {}`,
  constant: (name) => `export const ${name.toUpperCase()} = 1;`,
  file: (name) => `export function ${name}() { return 1; }`,
};

/** By extension. `beside` is the method that a method follows, and the text of the file for anything else. */
export const PLANTS: Record<string, Partial<Record<Kind, Writer>>> = {
  ".ts": script,
  ".tsx": script,
  ".py": {
    function: (name) => `def ${name}(): return 1`,
    method: (name) => `def ${name}(self): return 1`,
    class: (name) => `class ${capitalized(name)}: pass`,
    constant: (name) => `${name.toUpperCase()} = 1`,
    file: (name) => `def ${name}(): return 1`,
  },
  ".go": {
    function: (name) => `func ${capitalized(name)}() {}`,
    method: (name, beside) => `${/func \(.*?\)/.exec(beside)?.[0]} ${capitalized(name)}() {}`,
    class: (name) => `type ${capitalized(name)} struct{}`,
    constant: (name) => `const ${capitalized(name)} = 1`,
    file: (name, beside) => `${/^package \w+/m.exec(beside)?.[0]}\n\nfunc ${capitalized(name)}() {}`,
  },
  ".php": {
    method: (name) => `public function ${name}() { return 1; }`,
    class: (name) => `class ${capitalized(name)} {}`,
    file: (name) => `<?php\nclass ${capitalized(name)} {}`,
  },
  ".rb": {
    method: (name) => `def ${name}; 1; end`,
    class: (name) => `class ${capitalized(name)}; end`,
    constant: (name) => `${name.toUpperCase()} = 1`,
    file: (name) => `class ${capitalized(name)}; end`,
  },
};
