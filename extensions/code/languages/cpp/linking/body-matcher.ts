/** Which of the bodies that bear a name belong to a declaration of that name. */
import { posix } from "node:path";
import type { Definition } from "../../../link/model.ts";
import { nearest } from "../../../link/nearest.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { HEADER } from "../files.ts";
import { includedBy } from "./includes.ts";
import { isDeclaration, isPrivate, overloadOf } from "./linkage.ts";
import { withoutOpened } from "./macro-namespaces.ts";

/** What is compared, worked out once: generated code may have thousands of namesakes. */
interface Profile {
  definition: Definition;
  /** Its qualified name after a dot, without the namespaces that macros open. */
  fullName: string;
  /** Its parameters' types. */
  overload: string;
  isPrivate: boolean;
  /** C has no overloads. */
  isInC: boolean;
}

export class BodyMatcher {
  readonly declarations: Profile[];
  readonly #bodies: Profile[];
  readonly #workspace: Workspace;
  readonly #declaredNames: Set<string>;
  readonly #declarationsByFile: Map<string, Profile[]>;

  constructor(namesakes: Definition[], workspace: Workspace) {
    const profileOf = (definition: Definition): Profile => ({
      definition,
      fullName: `.${withoutOpened(workspace, definition.qualifiedName)}`,
      overload: overloadOf(workspace.scopeOf(definition)),
      isPrivate: isPrivate(definition, workspace),
      isInC: workspace.files.get(definition.path)?.facts.language === "c",
    });
    const declarations = namesakes.filter((each) => isDeclaration(each, workspace));
    // A field, and a body inside a class, is its own declaration.
    const mayBeBody = ({ kind, owner }: Definition): boolean => kind === "function" || (kind !== "field" && !owner);
    this.#workspace = workspace;
    this.declarations = declarations.map(profileOf);
    this.#bodies = namesakes.filter((each) => mayBeBody(each) && !isDeclaration(each, workspace)).map(profileOf);
    this.#declaredNames = new Set(declarations.map(({ qualifiedName }) => qualifiedName));
    this.#declarationsByFile = Map.groupBy(this.declarations, ({ definition }) => definition.path);
  }

  bodiesOf(declaration: Profile): Profile[] {
    const { path } = declaration.definition;
    const isExact = (body: Profile): boolean => body.overload === declaration.overload || body.isInC;
    const exact = this.#bodies.filter((body) => isExact(body) && this.#mayDefine(body, declaration));
    const seesIt = (body: Profile): boolean => this.#sees(body, path);
    const searches = [
      () => exact.filter(({ definition }) => definition.path === path),
      () => exact.filter(seesIt),
      () => this.#spareBodiesOf(declaration).filter(seesIt),
    ];
    for (const search of searches) {
      const found = search();
      if (found.length > 0) return found;
    }
    const unclaimed = HEADER.test(path) ? exact.filter((body) => !this.#seesSomeHeader(body)) : exact;
    return nearest(unclaimed, posix.dirname(path), ({ definition }) => definition.path);
  }

  /** Those that match no declaration. The two may spell a type differently, or an edit has changed only one so far. */
  #spareBodiesOf(declaration: Profile): Profile[] {
    const possible = this.#bodies.filter((body) => this.#mayDefine(body, declaration));
    const siblings = this.#declarationsByFile.get(declaration.definition.path) ?? [];
    const declared = new Set(siblings.map(({ overload }) => overload));
    const defined = new Set(possible.map(({ overload }) => overload));
    const spare = possible.filter(({ overload }) => !declared.has(overload));
    const othersHaveBodies = [...declared].every((each) => each === declaration.overload || defined.has(each));
    const countOf = ({ overload }: Profile): number => overload.split(";").length;
    return othersHaveBodies ? spare : spare.filter((body) => countOf(body) === countOf(declaration));
  }

  #mayDefine(body: Profile, declaration: Profile): boolean {
    if (!declaration.fullName.endsWith(body.fullName)) return false;
    const { kind, qualifiedName, path } = body.definition;
    const hasOtherName = qualifiedName !== declaration.definition.qualifiedName;
    const isOfOtherType = kind !== "function" && hasOtherName && this.#declaredNames.has(qualifiedName);
    if (isOfOtherType) return false;
    if (!declaration.isPrivate) return !body.isPrivate;
    return this.#sees(body, declaration.definition.path) || this.#sees(declaration, path);
  }

  /** Of those that declare the name. */
  #seesSomeHeader(body: Profile): boolean {
    return [...this.#declarationsByFile.keys()].some((path) => HEADER.test(path) && this.#sees(body, path));
  }

  #sees({ definition }: Profile, included: string): boolean {
    const file = this.#workspace.files.get(definition.path);
    return file !== undefined && includedBy(this.#workspace, file).has(included);
  }
}
