/** What C and C++ use without naming it: what the linker exports, and what a macro or a template spells. */
import { words } from "../../../text.ts";
import type { Definition } from "../../link/model.ts";
import { anyOf, captures, hasModifier, isTypeKind } from "../../usage/helpers.ts";
import type { PublicationEvidence, SourceWithDefinitions, UsageConventions } from "../../usage/model.ts";

/** What the standard library's templates, a runtime or a generated parser ask for. */
const HOOKS =
  anyOf(`_\\w* \\w+_(?:type|category|tag) (?:const_)?(?:reverse_)?(?:iterator|pointer|reference) type value is_\\w+ c?r?(?:begin|end)
  swap size data what get lock unlock try_lock push_back (?:de)?allocate await_\\w+ (?:to|from)_json setup loop app_main yy\\w+ YY\\w+
  Java_\\w+ JNI_\\w+ PyInit_\\w+ luaopen_\\w+ \\w+_(?:IRQ)?Handler on_\\w+_[a-z]\\w+[A-Z]?\\w*`);
const EXPORTED = /\bextern\s+"C"|__attribute|__declspec|\[\[|\b\w*(?:EXPORT|API|PUBLIC)\w*\b/;

function isImplicit(definition: Definition, file: SourceWithDefinitions): boolean {
  const { name, kind, signature, startLine, line, endLine } = definition;
  const heading = file.lines.slice(startLine - 1, line).join(" ");
  if (HOOKS.test(name) || EXPORTED.test(heading) || /\b(?:override|final)\b/.test(signature)) return true;
  // A macro may set an option of a header outside the workspace, guard its file, or be one of a table of values.
  if (signature.startsWith("#")) return kind !== "macro";
  // An enum's members, and the name that follows a type's body, are used without the type's own.
  const declaresOthers =
    /\}\s*\*?\w/.test(file.lines[endLine - 1] ?? "") ||
    (kind === "enum" && !/\benum (?:class|struct)\b/.test(signature));
  if (isTypeKind(definition) && declaresOthers) return true;
  // A variable's constructor may register something, and a specialization is chosen by its arguments.
  return (kind === "variable" && !/\bconst(?:expr)?\b/.test(signature)) || /template\s*<\s*>/.test(heading);
}

function isPrivate(definition: Definition, { path }: SourceWithDefinitions): boolean {
  return !definition.owner && hasModifier(definition, "static") && !/\.h\w*$/.test(path);
}

function publishedBy({ manifest, programs }: PublicationEvidence): (() => boolean) | undefined {
  const installsLibrary = /\badd_library\b/i.test(manifest) && /\binstall\s*\([^)]*(?:EXPORT|include)/i.test(manifest);
  return programs.length === 0 || installsLibrary ? () => true : undefined;
}

export const usage: UsageConventions = {
  isLoaded: ({ path }) => /(?:^|\/)(?:compat|external|extern|deps)\//.test(path),
  isScript: () => true, // The build names each file.
  isImplicit,
  isPrivate,
  isConstant: ({ signature }) => /\bstatic\b.*\bconst(?:expr)?\b/.test(signature),
  publishedBy,
  hasGlobalNames: true,
  decorators: { namesIn: (heading) => captures(heading, /\b(Q_INVOKABLE|U(?:FUNCTION|CLASS))\b/g), inert: words("") },
  inheritance: { mayOverride: (method) => !hasModifier(method, "static") },
  reflection: { lookup: /\b(?:dlsym|GetProcAddress)\b|\w\s*##\s*\w/, pasted: /\b(\w+)\s*(?=##)|##\s*(\w+)/g },
};
