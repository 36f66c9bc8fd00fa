/** What Go uses without naming it. A method needs no declaration to satisfy a library's interface. */
import { posix } from "node:path";
import type { Definition } from "../../link/model.ts";
import type { Sources } from "../../packages/sources.ts";
import { relativePath } from "../../testing/project.ts";
import { anyOf } from "../../usage/helpers.ts";
import type { LineSpan, PublicationEvidence, SourceWithDefinitions, UsageConventions } from "../../usage/model.ts";

/** The methods of interfaces in the standard library and in common ones. Most have one word. */
const INTERFACE_METHODS =
  anyOf(`[A-Z][a-z]* (?:Unm|M)arshal\\w+ Gob\\w+ ServeHTTP RoundTrip GoString LogValue (?:Read|Write)[A-Z]\\w*
  ModTime IsDir IsZero IsBoolFlag Set\\w*Deadline (?:Local|Remote)Addr With(?:Attrs|Group) TableName Gorm\\w+ (?:Before|After|Pre|Post)[A-Z]\\w+
  DeepCopy\\w* GRPCStatus \\w+f \\w+ln`);
const DIRECTIVE = /^\/\/(?:export |go:(?:linkname|wasmexport)|\s*(?:@|\+kubebuilder|swagger:))/;

const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);
const receiverOf = ({ qualifiedName }: Definition): string => qualifiedName.split(".")[0] ?? "";

function isImplicit(definition: Definition, file: SourceWithDefinitions): boolean {
  const { name, kind, owner } = definition;
  if (name === "_" || name === "init" || owner?.kind === "interface" || hasDirective(definition, file)) return true;
  if (kind === "method") return isExported(name) && maySatisfyInterface(definition, file);
  // Mage runs the exported functions of a file with its build tag.
  if (isExported(name) && /^\/\/go:build .*\bmage\b/m.test(file.text)) return true;
  return kind === "variable" && isEnumerated(definition, file);
}

function maySatisfyInterface(method: Definition, file: SourceWithDefinitions): boolean {
  return INTERFACE_METHODS.test(method.name) || isAdapter(method, file) || mayServeLibrary(method, file);
}

function hasDirective({ line }: Definition, { lines }: SourceWithDefinitions): boolean {
  const commentStart = lines.slice(0, line - 1).findLastIndex((text) => !text.startsWith("//")) + 1;
  return lines.slice(commentStart, line - 1).some((text) => DIRECTIVE.test(text));
}

/** A private type with one method, and that exported, is there to satisfy an interface. */
function isAdapter(method: Definition, { definitions }: SourceWithDefinitions): boolean {
  const type = receiverOf(method);
  if (isExported(type)) return false;
  const methods = definitions.filter((each) => each.kind === "method" && receiverOf(each) === type);
  return methods.length === 1;
}

/** Its type is asserted to satisfy an interface of another package, is returned as one, or embeds a type of one. */
function mayServeLibrary(method: Definition, { text }: SourceWithDefinitions): boolean {
  const type = receiverOf(method);
  const isAsserted = new RegExp(`\\b_ +\\w+\\.\\w+.* = .*\\b${type}\\b`).test(text);
  const isReturned = new RegExp(`\\) \\w+\\.\\w+ \\{\\s*return &?${type}\\{`).test(text);
  const fields = new RegExp(`\\b${type} struct \\{([^}]*)`).exec(text)?.[1] ?? "";
  return isAsserted || isReturned || /^\s*\*?(?!sync\.)\w+\.\w+$/m.test(fields);
}

/** Whether it is one of a group of constants that count up, or that share a type. */
function isEnumerated({ line, signature }: Definition, { lines }: SourceWithDefinitions): boolean {
  const start = lines.slice(0, line).findLastIndex((text) => /^\S/.test(text));
  if (!lines[start]?.startsWith("const (")) return false;
  return /^\w+ +\w+ *=/.test(signature) || lines.slice(start, line).some((text) => /\biota\b/.test(text));
}

function methodsOf({ name, kind }: Definition, { definitions }: SourceWithDefinitions): LineSpan[] {
  if (kind !== "struct" && kind !== "type") return [];
  const methods = definitions.filter((each) => each.kind === "method" && receiverOf(each) === name);
  return methods.map(({ startLine, endLine }) => [startLine, endLine]);
}

/** A module with a program is an application, unless its root can be imported. It may still offer `pkg`, or all but `internal`. */
function publishedBy({ folder, programs }: PublicationEvidence, sources: Sources) {
  const own = programs.filter((path) => (sources.nearest(path, "go.mod") ?? ".") === folder);
  const hasRootPackage = sources.names(folder).some((name) => /(?<!_test|^tools)\.go$/.test(name));
  const isLibrary = own.length === 0 || (hasRootPackage && !own.some((path) => posix.dirname(path) === folder));
  const hasInternalFolder = sources.has(folder, "internal");
  return ({ path, facts }: SourceWithDefinitions): boolean => {
    const within = relativePath(folder, path);
    const isImportable = facts.package !== "main" && !/(?:^|\/)internal\//.test(within);
    return isImportable && (isLibrary || hasInternalFolder || within.startsWith("pkg/"));
  };
}

export const usage: UsageConventions = {
  isImplicit,
  isPrivate: ({ name }) => !isExported(name),
  partsOf: methodsOf,
  publishedBy,
  inheritance: { mayOverride: () => false, isDuckTyped: true },
  reflection: { lookup: /\bMethodByName\(/ },
};
