/** What .NET and its frameworks use without naming it. */
import { words } from "../../../text.ts";
import type { Definition } from "../../link/model.ts";
import { anyOf, captures, hasModifier, NO_HOOKS, pathsLike, sourceOf } from "../../usage/helpers.ts";
import type { PublicationEvidence, SourceWithDefinitions, UsageConventions } from "../../usage/model.ts";

const LOADED = pathsLike(
  /Migrations\//,
  /[^/]*(?:Controller|Hub|\.cshtml|\.razor|\.xaml|\.axaml|\.aspx|\.asax|\.Designer)\.cs$/,
  /.*\.csx$/,
);
const HOOKS =
  anyOf(`Program Startup Configure\\w* Invoke(?:Async)? Create(?:Web)?HostBuilder BuildAvaloniaApp ShouldSerialize\\w+ Add
  TryParse BindAsync GetResult IsExternalInit Handle(?:Async)?`);
/** Unity sends these by name, also to a private method. */
const UNITY_MESSAGES = anyOf("Awake Start Reset (?:Fixed|Late)?Update On[A-Z]\\w+");
const PACKED = /<(?:PackageId|PackageVersion|IsPackable>\s*true|GeneratePackageOnBuild>\s*true)/i;

function isImplicit(definition: Definition, file: SourceWithDefinitions): boolean {
  const { name, kind, signature } = definition;
  if (HOOKS.test(name) || hasModifier(definition, "override", "partial", "extern")) return true;
  if (kind === "method") {
    const implementsExplicitly = signature.split("(")[0]?.includes(`.${name}`) ?? false;
    return implementsExplicitly || (UNITY_MESSAGES.test(name) && file.text.includes("UnityEngine"));
  }
  // Containers scan an assembly for the classes that implement something.
  const mayBeScanned =
    kind === "class" && signature.includes(":") && !/:\s*\w*(?:Exception|Attribute|EventArgs)\b/.test(signature);
  const holdsExtensions = kind === "class" && /\(\s*this\s|\bextension\s*[(<]/.test(sourceOf(definition, file));
  return mayBeScanned || holdsExtensions;
}

function publishedBy({ isPrivate, manifest, programs }: PublicationEvidence): (() => boolean) | undefined {
  return !isPrivate && (programs.length === 0 || PACKED.test(manifest)) ? () => true : undefined;
}

/** The `A` and the `B` of `[A, B(…)]`. */
function attributeNamesIn(heading: string): string[] {
  const lists = captures(heading, /(?:^\s*|\]\s*)\[([^\]]*)/gm);
  return lists.flatMap((list) => captures(list.replace(/\(.*\)/gs, ""), /(\w+)\s*(?:,|$|\()/g));
}

export const usage: UsageConventions = {
  isLoaded: ({ path }) => LOADED.test(path),
  isImplicit,
  isPrivate: (definition) => definition.owner?.kind !== "interface" && !hasModifier(definition, "public", "protected"),
  isConstant: (field) =>
    hasModifier(field, "const") || (hasModifier(field, "static") && hasModifier(field, "readonly")),
  spellingsOf: ({ name }) => captures(name, /^(\w+)(?:Attribute|Extension)$/g),
  publishedBy,
  decorators: {
    namesIn: attributeNamesIn,
    inert: words(
      "Obsolete Serializable Flags MethodImpl SuppressMessage Pure DebuggerDisplay AttributeUsage ExcludeFromCodeCoverage",
    ),
  },
  inheritance: {
    mayOverride: (method) => hasModifier(method, "public") && !hasModifier(method, "static"),
    knownBases: [[anyOf("I(?:Async)?Disposable \\w*Exception Attribute EventArgs"), NO_HOOKS]],
  },
  reflection: { lookup: /\bGet(?:Method|Field|Type)\([^)]/ },
};
