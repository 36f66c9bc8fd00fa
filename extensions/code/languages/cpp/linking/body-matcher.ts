/** Which of the bodies that bear a name belong to a declaration of that name. */
import { posix } from "node:path";
import type { Definition } from "../../../link/model.ts";
import { nearest } from "../../../link/nearest.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { HEADER } from "../files.ts";
import { includedBy } from "./includes.ts";
import { isDeclaration, isPrivate, overloadOf } from "./linkage.ts";
import { withoutMacroNamespaces } from "./macro-namespaces.ts";

/**
 * A definition with what is compared of it. That is computed once, since generated code may have thousands of
 * namesakes.
 */
interface Candidate {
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
  readonly declarations: Candidate[];
  readonly #bodies: Candidate[];
  readonly #workspace: Workspace;
  readonly #declaredNames: Set<string>;
  readonly #declarationsByFile: Map<string, Candidate[]>;

  constructor(namesakes: Definition[], workspace: Workspace) {
    const candidateOf = (definition: Definition): Candidate => ({
      definition,
      fullName: `.${withoutMacroNamespaces(workspace, definition.qualifiedName)}`,
      overload: overloadOf(workspace.scopeOf(definition)),
      isPrivate: isPrivate(definition, workspace),
      isInC: workspace.files.get(definition.path)?.facts.language === "c",
    });
    const declarations = namesakes.filter((each) => isDeclaration(each, workspace));
    // A field, and a body inside a class, is its own declaration.
    const mayBeBody = ({ kind, owner }: Definition): boolean => kind === "function" || (kind !== "field" && !owner);
    this.#workspace = workspace;
    this.declarations = declarations.map(candidateOf);
    this.#bodies = namesakes.filter((each) => mayBeBody(each) && !isDeclaration(each, workspace)).map(candidateOf);
    this.#declaredNames = new Set(declarations.map(({ qualifiedName }) => qualifiedName));
    this.#declarationsByFile = Map.groupBy(this.declarations, ({ definition }) => definition.path);
  }

  bodiesOf(declaration: Candidate): Candidate[] {
    const { path } = declaration.definition;
    const isExact = (body: Candidate): boolean => body.overload === declaration.overload || body.isInC;
    const exact = this.#bodies.filter((body) => isExact(body) && this.#mayDefine(body, declaration));
    const seesIt = (body: Candidate): boolean => this.#sees(body, path);
    const searches = [
      () => exact.filter(({ definition }) => definition.path === path),
      () => exact.filter(seesIt),
      () => this.#unmatchedBodiesOf(declaration).filter(seesIt),
    ];
    for (const search of searches) {
      const found = search();
      if (found.length > 0) return found;
    }
    const unclaimed = HEADER.test(path) ? exact.filter((body) => !this.#seesSomeHeader(body)) : exact;
    return nearest(unclaimed, posix.dirname(path), ({ definition }) => definition.path);
  }

  /**
   * The bodies that match no declaration exactly. A type may be spelled in two ways, or an edit has changed only one
   * side.
   */
  #unmatchedBodiesOf(declaration: Candidate): Candidate[] {
    const possible = this.#bodies.filter((body) => this.#mayDefine(body, declaration));
    const siblings = this.#declarationsByFile.get(declaration.definition.path) ?? [];
    const declared = new Set(siblings.map(({ overload }) => overload));
    const defined = new Set(possible.map(({ overload }) => overload));
    const unmatched = possible.filter(({ overload }) => !declared.has(overload));
    const othersHaveBodies = [...declared].every((each) => each === declaration.overload || defined.has(each));
    const countOf = ({ overload }: Candidate): number => overload.split(";").length;
    return othersHaveBodies ? unmatched : unmatched.filter((body) => countOf(body) === countOf(declaration));
  }

  #mayDefine(body: Candidate, declaration: Candidate): boolean {
    if (!declaration.fullName.endsWith(body.fullName)) return false;
    const { kind, qualifiedName, path } = body.definition;
    const hasOtherName = qualifiedName !== declaration.definition.qualifiedName;
    const isOfOtherType = kind !== "function" && hasOtherName && this.#declaredNames.has(qualifiedName);
    if (isOfOtherType) return false;
    if (!declaration.isPrivate) return !body.isPrivate;
    return this.#sees(body, declaration.definition.path) || this.#sees(declaration, path);
  }

  /** Whether the body's file includes any header that declares the name. */
  #seesSomeHeader(body: Candidate): boolean {
    return [...this.#declarationsByFile.keys()].some((path) => HEADER.test(path) && this.#sees(body, path));
  }

  #sees({ definition }: Candidate, included: string): boolean {
    const file = this.#workspace.files.get(definition.path);
    return file !== undefined && includedBy(this.#workspace, file).has(included);
  }
}
