/** The names that each framework's own compiler says a template takes from its component, each as `line name`. */
import { createRequire } from "node:module";
import { join } from "node:path";
import { npmTool } from "../../../corpora.ts";

// biome-ignore lint/suspicious/noExplicitAny: these compilers are installed on demand, and their types with them.
type Node = any;

export interface TemplateTruth {
  names: string[];
  /** Whether the template, and no script, has this line. */
  holds(line: number): boolean;
}

const load = (spec: string, path: string): Node => createRequire(import.meta.url)(join(npmTool(spec), path));
const lineAt = (source: string, offset: number): number => source.slice(0, offset).split("\n").length;

/** Every object below `root`, each once. */
function nodesUnder(root: Node): Set<Node> {
  const nodes = new Set([root]);
  for (const node of nodes) {
    for (const child of Object.values(node)) if (typeof child === "object" && child !== null) nodes.add(child);
  }
  return nodes;
}

/** The compiler writes `_ctx.` before each such name. */
function vue(source: string): TemplateTruth {
  const { parse, compileTemplate } = load("@vue/compiler-sfc@3.5.48", "@vue/compiler-sfc");
  const { template } = parse(source).descriptor;
  if (!template) return { names: [], holds: () => false };
  const compilerOptions = { expressionPlugins: ["typescript"], hoistStatic: false, cacheHandlers: false };
  const { ast } = compileTemplate({
    source: template.content,
    ast: template.ast,
    id: "template",
    filename: "",
    compilerOptions,
  });
  const taken = [...nodesUnder(ast)].filter(({ content, loc }) => /^_ctx\.[\w$]+$/.test(content) && loc?.source);
  return {
    names: taken.map(({ content, loc }) => `${lineAt(source, loc.start.offset)} ${content.slice("_ctx.".length)}`),
    holds: (line) => template.loc.start.line <= line && line <= template.loc.end.line,
  };
}

/** The references that no scope of the markup declares. */
function svelte(source: string): TemplateTruth {
  const compiler = (path: string): Node => load("svelte@5.63.0", `svelte/src/compiler/${path}`);
  const { create_scopes, ScopeRoot } = compiler("phases/scope.js");
  compiler("state.js").reset({ warning: () => false, filename: "" });
  const parsed = compiler("phases/1-parse/index.js").parse(source);
  const fragment = compiler("phases/1-parse/remove_typescript_nodes.js").remove_typescript_nodes(parsed.fragment);
  const { scope } = create_scopes(fragment, new ScopeRoot(), false, null);
  const references = [...scope.references.values()].flat().filter(({ node }: Node) => node.start !== undefined);
  const scripts = [parsed.instance, parsed.module].filter(Boolean);
  return {
    names: references.map(({ node }: Node) => `${lineAt(source, node.start)} ${node.name.replace(/^\$(?!\$)/, "")}`),
    holds: (line) => !scripts.some(({ start, end }) => lineAt(source, start) <= line && line <= lineAt(source, end)),
  };
}

/** The reads of the implicit receiver that the binder leads to no variable of the template. */
function angular(source: string): TemplateTruth {
  const compiler = load("@angular/compiler@20.3.36", "@angular/compiler/fesm2022/compiler.mjs");
  const { nodes } = compiler.parseTemplate(source, "", { preserveWhitespaces: true });
  const bound = new compiler.R3TargetBinder(null).bind({ template: nodes });
  const reads = [...nodesUnder(nodes)].filter(
    (node) => node.receiver instanceof compiler.ImplicitReceiver && !bound.getExpressionTarget(node),
  );
  return { names: reads.map(({ nameSpan, name }) => `${lineAt(source, nameSpan.start)} ${name}`), holds: () => true };
}

export const COMPILERS: Record<string, (source: string) => TemplateTruth> = { vue, svelte, angular };
