/** Whether a definition may be used although nothing names it. */
import { isHook } from "../../../code/languages/index.ts";
import { type Definition, isField } from "../../../code/link/model.ts";
import { mayHaveEffect } from "../../../code/usage/effects.ts";
import { sourceOf } from "../../../code/usage/helpers.ts";
import { isType } from "../../kinds.ts";
import type { JudgedFile } from "./source.ts";
import { hasComputedName, type UsageSurvey } from "./survey.ts";

/** Whether it is of a kind that is ever listed: no local, constructor, namespace, enum member or plain field. */
export function isListable(definition: Definition, { usage, facts }: JudgedFile): boolean {
  const { kind, owner } = definition;
  // From a syntax error on, a local may look like a definition, and a class may have lost its bases.
  if (definition.endLine >= (facts.syntaxErrorLine ?? Infinity)) return false;
  if (kind === "constructor" || kind === "module" || kind === "enum member" || isLocal(definition)) return false;
  return !isField(definition) || (owner?.kind !== "variable" && (usage.isConstant?.(definition) ?? false));
}

/** Whether anything but types and namespaces lies around it. */
function isLocal({ owner }: Definition): boolean {
  if (!owner) return false;
  const isTypeOrNamespace = isType(owner) || owner.kind === "module";
  return !isTypeOrNamespace || isLocal(owner);
}

/** What can be told from its own file and the survey, with no linking. */
export function isExempt(survey: UsageSurvey, definition: Definition, file: JudgedFile): boolean {
  return (
    isPublic(survey, definition, file) ||
    isRegistered(survey, definition, file) ||
    isHook(definition) ||
    file.usage.isImplicit(definition, file, survey.sources) ||
    isSetForEffect(definition, file) ||
    hasComputedName(survey, definition, file)
  );
}

function isSetForEffect(definition: Definition, file: JudgedFile): boolean {
  return definition.kind === "variable" && !file.usage.hasInertVariables && mayHaveEffect(sourceOf(definition, file));
}

/** Whether it is started, is a test, or has a decorator that may hand it to a framework. Its type is then needed too. */
export function isRegistered({ view, entryPoints }: UsageSurvey, definition: Definition, file: JudgedFile): boolean {
  const { path, qualifiedName } = definition;
  if (entryPoints.get(path)?.some(({ symbol }) => symbol === qualifiedName)) return true;
  const { decorators } = file.usage;
  const isDecorated = decorators?.namesIn(headingOf(definition, file)).some((name) => !decorators.inert.has(name));
  return isDecorated || view.tests.holds({ path, enclosing: definition });
}

/** A definition's text up to its name. */
function headingOf({ startLine, line, name }: Definition, { lines }: JudgedFile): string {
  const last = lines[line - 1] ?? "";
  const words = last.split(/([\w$]+)/);
  const at = words.indexOf(name);
  return [...lines.slice(startLine - 1, line - 1), words.slice(0, at < 0 ? undefined : at).join("")].join("\n");
}

/** Whether another package, a framework or code that holds its whole module may use it. */
function isPublic({ libraries, exposed, loaded }: UsageSurvey, definition: Definition, file: JudgedFile): boolean {
  const isMember = definition.owner !== undefined && definition.owner.kind !== "module";
  const isPublished = libraries.publishes(file) && (isMember || !file.usage.modules?.exportsByEntryPoint);
  const isTakenWithFile = isMember ? loaded.has(file.path) : exposed.has(file.path);
  return (isPublished || isTakenWithFile) && !file.usage.isPrivate(definition, file);
}
