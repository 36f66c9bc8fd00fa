/** What JavaScript's frameworks and tools use without naming it. */

import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { escapeRegExp, words } from "../../../text.ts";
import type { Definition } from "../../link/model.ts";
import type { Sources } from "../../packages/sources.ts";
import { listHasName } from "../../read/facts.ts";
import { relativePath } from "../../testing/project.ts";
import {
  anyOf,
  captures,
  hasModifier,
  NO_HOOKS,
  namesAfterAt,
  pascalCase,
  pathsLike,
  snakeCase,
  sourceOf,
  spanOf,
} from "../../usage/helpers.ts";
import type { LineSpan, PublicationEvidence, SourceWithDefinitions, UsageConventions } from "../../usage/model.ts";
import { record } from "./manifests.ts";

const LOADED = pathsLike(
  /[^/]*\.(?:config|conf|setup|stories|story|worker|d|bench|cy|e2e|fixtures?|ios|android|native|web)\.(?:\w+\.)?\w+$/,
  /(?:\.[^/]+|gulpfile[^/]*|[Gg]runtfile\.\w+|knexfile\.\w+|dangerfile\.\w+|webpack\.[^/]+|setup(?:Tests|Proxy)\.\w+)$/,
  /[^/]*_controller\.\w+$/,
  /(?:sw|service-?[wW]orker|worker|preload|ormconfig|environment\.[\w-]+)\.\w+$/,
  /(?:\.[^/]+|__mocks__|__fixtures__|\w*migrations?|seeds|seeders|scripts|bin|cypress|e2e)\//,
  /(?:(?:netlify|supabase)\/(?:edge-)?functions|app\/(?:javascript\/(?:controllers|packs|entrypoints)|assets))\//,
);

/** By the dependency that shows a framework: the files that it loads, from the package's folder or its source folder. */
const LOADED_BY_FRAMEWORK: [dependency: RegExp, paths: RegExp][] = [
  [
    /^next$/,
    /^(?:src\/)?(?:pages\/|(?:middleware|proxy|instrumentation[\w-]*|mdx-components|i18n\/request)\.\w+$|app\/(?:.*\/)?(?:page|layout|route|loading|(?:global-)?(?:error|not-found)|template|default|forbidden|unauthorized|sitemap|robots|manifest|(?:apple-)?icon\d*|(?:opengraph|twitter)-image)\.\w+$)/,
  ],
  [
    /^(?:nuxt(?:3|-edge)?|nitro(?:pack)?)$/,
    /^(?:src\/|app\/|layers\/[^/]+\/)*(?:(?:pages|layouts|middleware|plugins|modules|store|i18n|(?:server\/)?(?:api|routes|middleware|plugins|tasks)|components\/content)\/|(?:app|error|router\.options)\.\w+$)/,
  ],
  [/^@sveltejs\/kit$/, /^src\/(?:routes\/(?:.*\/)?\+|params\/|(?:hooks|instrumentation)\.)/],
  [/^@(?:remix-run|react-router)\//, /^(?:app|src)\/(?:routes[/.]|root\.|entry\.)/],
  [
    /^(?:@tanstack\/\w+-(?:router|start)|@solidjs\/start|@builder\.io\/qwik-city)$/,
    /^(?:app|src)\/(?:routes\/|(?:entry|router|client|server)\b)/,
  ],
  [
    /^(?:astro|gatsby|@docusaurus\/core|vitepress|vite-plugin-pages|unplugin-vue-router)$/,
    /^(?:src\/(?:pages|theme|api|actions|content)\/|src\/(?:middleware|html)\b|gatsby-|sidebars)/,
  ],
  [/^convex$/, /^(?:src\/)?convex\//],
  [/^drizzle-kit$/, /(?:^|\/)schemas?[/.]/],
  [/^expo-router$/, /^(?:src\/)?app\//],
  [
    /^(?:ember-source|@adonisjs\/core|sails|egg|@strapi\/strapi|@redwoodjs\/core)$/,
    /^(?:app|addon|api|config|start|src)\//,
  ],
  [/^(?:@oclif\/core|@fastify\/autoload)$/, /^(?:src\/)?(?:commands|hooks|routes|plugins)\//],
  [/^(?:vercel|@vercel\/node)$/, /^api\//],
];
/** Where a bundler or a host starts by default. */
const DEFAULT_ENTRY = /^(?:src\/)?(?:index|main|app|App|server|cli|handler|extension)\.\w+$/;

/** Served as it is, to pages that may be written anywhere. */
const SERVED = /^(?:[^/]+\/)?public\/|(?:^|\/)(?:static|wwwroot)\//;

const DECLARED_OR_BUNDLED = /\.d\.[cm]?ts$|(?:^|\/)(?:static|public)\/(?:assets|build)\//;

const REACT_HOOKS = anyOf(`render (?:UNSAFE_)?component[A-Z]\\w+ shouldComponentUpdate getDerivedStateFrom\\w+
  getSnapshotBeforeUpdate getChildContext getInitialProps`);
const HOOKS = anyOf(`toJSON toString valueOf then next return throw handleEvent \\[.* ng[A-Z]\\w+ \\w+Callback
  observedAttributes (?:on|before)(?:Module|Application)\\w+ can(?:Activate|ActivateChild|Deactivate|Load|Match)`);
/** What a function that is deployed, or a component's script, exports for its host. */
const HOST_EXPORTS = anyOf("default handler \\$\\$\\w+ _.? __\\w+");
const MODULE_SYNTAX = /^\s*(?:export\b|import\b[^(]|module\.exports\b|exports\.\w+\s*=)|\brequire\(/m;
const EXPORTS = /^\s*export\b|\bmodule\.exports\b|\bexports\.\w+\s*=/m;
/** What a cloud starts, by a setting that may lie outside the workspace. */
const HOSTED = /\bexports\.handler\b|^export (?:const|(?:async )?function) handler\b/m;
/** The compiler applies it without any import. */
const AUGMENTATION = /^declare (?:global|module)\b/m;
/** A type that is there to fail the type check. */
const TYPE_ASSERTION = /=\s*(?:Expect|[aA]ssert)\w*</;
/** One that only lists names, and renames none. */
const EXPORT_LIST =
  /^(?:export(?: type)?|module\.exports =) \{(?:\s*(?:type )?[\w$]+\s*(?:,|(?=\})))+\s*\}(?!\s*from)/gm;
const WHOLE_IMPORT =
  /(?:import\s+(?:[\w$]+,\s*)?\*\s+as\s+([\w$]+)\s+from\s*|(?:const|let|var|import)\s+([\w$]+)\s*=\s*(?:require|await import)\()["']([^"']+)["']/g;
const WHOLE_EXPRESSION =
  /(?:export\s+\*\s+as\s+[\w$]+\s+from\s*|(?:[(,:[]|\.\.\.|=>|return)\s*(?:await )?(?:require|import)\()["']([^"']+)["']/g;
/** A module that is loaded later, and is handed to a function that does not take it apart at once. */
const WHOLE_PROMISE = /\bimport\(["']([^"']+)["']\)\s*\.then\((?!\s*(?:async )?\(\s*[{)])/g;

const OPEN_OBJECT = /(?:[=:(,]|\breturn)\s*\{[^}]*$/;

const isComponent = (path: string): boolean => /\.(?:vue|svelte)$/.test(path);

function isLoaded({ path }: SourceWithDefinitions, sources: Sources): boolean {
  if (LOADED.test(path)) return true;
  const folder = sources.nearest(path, "package.json") ?? ".";
  const within = relativePath(folder, path);
  return (
    DEFAULT_ENTRY.test(within) ||
    SERVED.test(within) ||
    frameworksIn(folder, sources).some((paths) => paths.test(within))
  );
}

/** A monorepo may declare its dependencies at the root. */
function frameworksIn(folder: string, sources: Sources): RegExp[] {
  return sources.memo.get("frameworks", folder, () => {
    const manifests = [folder, "."].map((each) => record(parse(sources.read(each, "package.json"))));
    const names = manifests.flatMap((json) =>
      Object.keys({ ...record(json.dependencies), ...record(json.devDependencies) }),
    );
    const inUse = LOADED_BY_FRAMEWORK.filter(([dependency]) => names.some((name) => dependency.test(name)));
    return inUse.map(([, paths]) => paths);
  });
}

function isScript({ path, text }: SourceWithDefinitions): boolean {
  return !isComponent(path) && (!EXPORTS.test(text) || HOSTED.test(text) || AUGMENTATION.test(text));
}

function isImplicit(definition: Definition, file: SourceWithDefinitions): boolean {
  const { name, kind, owner } = definition;
  if (DECLARED_OR_BUNDLED.test(file.path)) return true;
  if (listHasName(file.facts.namedExpressions, name)) return true;
  // An object or an interface may be a shape that a library asks for.
  if (kind === "method")
    return owner?.kind !== "class" || isOption(definition, owner, file) || HOOKS.test(name) || REACT_HOOKS.test(name);
  if (kind === "type" && TYPE_ASSERTION.test(sourceOf(definition, file))) return true;
  const isDefaultExport = file.facts.renames.some(([original, alias]) => original === name && alias === "default");
  // What is indented adds to a module or a namespace that is declared elsewhere.
  const isAmbient = /^\s|\bdeclare\s/.test(file.lines[definition.line - 1] ?? "") && /\bdeclare\s/.test(file.text);
  const isProps = isComponent(file.path) && /\bdefine[A-Z]|\bwithDefaults\b|\$props\b/.test(definition.signature);
  const isSvelteProp = file.path.endsWith(".svelte") && isExported(definition, file);
  return HOST_EXPORTS.test(name) || isDefaultExport || isAmbient || isProps || isSvelteProp;
}

/**
 * Whether it is a function in an object of options, which its receiver calls. A component that is written as an object
 * has its own methods under two keys.
 */
function isOption({ name, line }: Definition, owner: Definition, { lines }: SourceWithDefinitions): boolean {
  const own = lines[line - 1] ?? "";
  const isFurtherOut = (text: string): boolean => /\S/.test(text) && text.search(/\S/) < own.search(/\S/);
  const opening = lines.slice(0, line).findLast(isFurtherOut) ?? "";
  if (!/\bclass\b/.test(owner.signature)) return !/^\s*(?:methods|computed):/.test(opening);
  return [opening, own.slice(0, own.indexOf(name))].some((text) => OPEN_OBJECT.test(text));
}

function isExported(definition: Definition, file: SourceWithDefinitions): boolean {
  const { startLine, line } = definition;
  const heading = file.lines.slice(startLine - 1, line).join("\n");
  // An indented name may be a later one in a statement that starts with `export`.
  const mayContinueExport = /^\s/.test(heading) && !isComponent(file.path);
  return /\bexports?\b/.test(heading) || mayContinueExport || exportListsOf(definition, file).length > 0;
}

function isPrivate(definition: Definition, file: SourceWithDefinitions): boolean {
  if (definition.owner?.kind === "class") return definition.name.startsWith("#") || hasModifier(definition, "private");
  return isModule(file) && !isExported(definition, file);
}

function exportListsOf({ name, owner }: Definition, file: SourceWithDefinitions): LineSpan[] {
  if (owner) return [];
  const lists = [...file.text.matchAll(EXPORT_LIST)].filter(([list]) => list.split(/[^\w$]+/).includes(name));
  return lists.map((list) => spanOf(list, file));
}

function isModule({ path, text }: SourceWithDefinitions): boolean {
  return isComponent(path) || MODULE_SYNTAX.test(text);
}

function nameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  // A package is imported by the name of the folder around its sources.
  return name === "index" && dir ? posix.basename(dir.replace(/\/src$/, "")) : name;
}

function spellingsOf({ path, text }: SourceWithDefinitions): string[] {
  if (path.endsWith(".vue")) return tagsOf(path);
  // Nuxt imports a default export under the name of its file.
  const isImportedByName = /(?:^|\/)(?:composables|utils)\//.test(path) && /^export default\b/m.test(text);
  const name = pascalCase(nameOf(path));
  return isImportedByName ? [name.charAt(0).toLowerCase() + name.slice(1)] : [];
}

/** A component is imported for its tag, which may start with the names of its folders. */
function tagsOf(path: string): string[] {
  const parts = path
    .replace(/(?:\/index)?(?:\.\w+)*\.vue$/, "")
    .split("/")
    .map(pascalCase);
  const names = parts.flatMap((_, from) =>
    parts.slice(from).map((_part, count) => [...parts.slice(from, from + count), parts.at(-1)].join("")),
  );
  return names.flatMap((name) => [name, `Lazy${name}`]).flatMap((name) => [name, snakeCase(name).replaceAll("_", "-")]);
}

function usedWhole({ text }: SourceWithDefinitions): string[] {
  const escaping = [...text.matchAll(WHOLE_IMPORT)].filter(([statement, imported, required = imported ?? ""]) => {
    const withoutMember = new RegExp(`(?<![\\w$./"'-])${escapeRegExp(required)}(?![\\w$/"'-]|\\??\\.[\\w$])`);
    return withoutMember.test(text.replace(statement, ""));
  });
  const specifiers = escaping.map(([, , , specifier = ""]) => specifier);
  return [...specifiers, ...captures(text, WHOLE_EXPRESSION), ...captures(text, WHOLE_PROMISE)];
}

/** Any class of a library may reach its users, as the result of a function. */
function publishedBy({
  isPrivate,
  entryPoints,
  manifest,
  scripts = [],
}: PublicationEvidence): (() => boolean) | undefined {
  const isPackaged = /"(?:exports|types|typings|module|files|peerDependencies)"\s*:/.test(manifest);
  const hasExports = entryPoints.some(({ kind }) => kind === "export");
  return !isPrivate && hasExports && (isPackaged || !scripts.includes("start")) ? () => true : undefined;
}

export const usage: UsageConventions = {
  isLoaded,
  isScript,
  isImplicit,
  isPrivate,
  isConstant: (field) => hasModifier(field, "static") && /^[A-Z][A-Z\d_]+$/.test(field.name),
  partsOf: exportListsOf,
  publishedBy,
  hasGlobalNames: true,
  modules: { isModule, nameOf, spellingsOf, usedWhole, exportsByEntryPoint: true },
  decorators: { namesIn: namesAfterAt, inert: words("action bound computed observable override autobind boundMethod") },
  inheritance: {
    mayOverride: (method) => !hasModifier(method, "private") && !method.name.startsWith("#"),
    knownBases: [
      [/^(?:Pure)?Component$/, REACT_HOOKS],
      [
        /^(?:\w*Error|EventEmitter|EventTarget|On(?:Init|Destroy|Changes|Module\w+)|After\w+(?:Init|Checked))$/,
        NO_HOOKS,
      ],
    ],
    isDuckTyped: true,
  },
  reflection: {
    lookup: /[\w)]\[[^\]\n]+\]!?(?:\?\.)?\(|\bthis\[|\[`|\bReflect\.get\(/,
    dispatch: /\bthis\[[^\]"'`\n]+\]!?(?:\?\.)?\(/,
    invocation: /\b(?!this\[)[\w$]+(?: as \w+\))?\[[A-Za-z_$][^\]"'`\n]*\]!?(?:\?\.)?\(/,
    load: /\b(?:import|require)\((?!\s*["'][^"']*["']\s*\))|\brequire\.context\(|[gG]lob\w*(?:\.sync)?(?:<.*>)?\(|\b(?:(?:entities|subscribers|schema):|(?:require|import|load)(?:All|Dir\w*|Folder|Modules)\b)/,
    listing:
      /\b(?:readdir(?:Sync)?|(?:require|import|load)(?:All|Dir\w*|Folder|Modules))(?:<.*>)?\(.*(?:__dirname|import\.meta|["'`])|\brequire\.context\(/,
  },
};
