/** Finds the files and the definitions that nothing uses. */
import type { Definition } from "../../../code/link/model.ts";
import { Pace } from "../../../workspace/pace.ts";
import { isType } from "../../kinds.ts";
import { isExempt, isListable, isRegistered } from "./exemptions.ts";
import { isUsedThroughType } from "./inheritance.ts";
import { declarationsOf, type FileRange, isPartOf, lineRangesOf, sharesLines, withComment } from "./own-text.ts";
import { type FileReachability, isNamedAsModule, namesOfFile, reachabilityOf } from "./reach.ts";
import { type UnusedCandidate, type UnusedReason, UseSearch, wordsFor } from "./search.ts";
import type { JudgedFile } from "./source.ts";
import type { UsageSurvey } from "./survey.ts";
import { WordIndex } from "./words.ts";

export interface UnusedFinding {
  file: JudgedFile;
  /** Undefined if the whole file is unused. */
  definition: Definition | undefined;
  /** The text to delete. */
  ranges: FileRange[];
  verdict: Exclude<UnusedReason, "used">;
}

export async function findUnused(survey: UsageSurvey, files: JudgedFile[]): Promise<UnusedFinding[]> {
  const { view } = survey;
  const pace = new Pace(view.signal);
  const candidates = new Set<Definition>();
  const words: string[] = [];
  for (const file of files) {
    words.push(...namesOfFile(file));
    for (const definition of file.definitions) {
      if (pace.due()) await pace.rest();
      if (!isListable(definition, file) || isExempt(survey, definition, file)) continue;
      candidates.add(definition);
      words.push(...wordsFor(definition, file), (definition.owner ?? definition).name);
    }
  }
  const finder = new UnusedFinder(survey, new UseSearch(view, await WordIndex.of(view, words)), candidates);
  const findings: UnusedFinding[] = [];
  for (const file of files) {
    if (pace.due()) await pace.rest();
    findings.push(...(await finder.inFile(file)));
  }
  return findings;
}

class UnusedFinder {
  readonly #survey: UsageSurvey;
  readonly #search: UseSearch;
  /** What no convention accounts for. */
  readonly #candidates: ReadonlySet<Definition>;
  /** The definitions that have been judged, with their other declarations. */
  readonly #judged = new Set<Definition>();

  constructor(survey: UsageSurvey, search: UseSearch, candidates: ReadonlySet<Definition>) {
    this.#survey = survey;
    this.#search = search;
    this.#candidates = candidates;
  }

  async inFile(file: JudgedFile): Promise<UnusedFinding[]> {
    const reach = await reachabilityOf(this.#survey, this.#search, file);
    if (reach === "none" && !file.facts.syntaxErrorLine) {
      const verdict = await this.#judgeFile(file);
      if (verdict !== "used") return [{ file, definition: undefined, ranges: [wholeOf(file)], verdict }];
    }
    return this.#definitionsIn(file, reach);
  }

  async #definitionsIn(file: JudgedFile, reach: FileReachability): Promise<UnusedFinding[]> {
    const findings: UnusedFinding[] = [];
    const pace = new Pace(this.#survey.view.signal);
    for (const definition of file.definitions) {
      if (pace.due()) await pace.rest();
      if (!this.#candidates.has(definition) || this.#judged.has(definition)) continue;
      const isInsideFinding = findings.some((each) => each.definition && isPartOf(definition, each.definition));
      // What loads a module by its path may take any of its exports.
      const isTaken = reach === "path" && file.isModule && !file.usage.isPrivate(definition, file);
      if (isInsideFinding || isTaken) continue;
      const declarations = declarationsOf(this.#survey.view, definition, file);
      for (const declaration of declarations) this.#judged.add(declaration);
      const ranges = lineRangesOf(declarations, file);
      const verdict = await this.#judge({ file, declarations, own: ranges.map((each) => withComment(each, file)) });
      if (verdict === "used" || sharesLines(definition, file)) continue;
      findings.push({ file, definition, ranges, verdict });
    }
    return findings;
  }

  /** Whether anything outside a file that nothing imports may use one of its definitions. */
  async #judgeFile(file: JudgedFile): Promise<UnusedReason> {
    const namespaces = new Set(file.definitions.filter(isType).flatMap(modulesAround));
    const outermost = file.definitions.filter(
      (each) => !namespaces.has(each) && (!each.owner || namespaces.has(each.owner)),
    );
    if (outermost.length === 0 && !file.isModule) return "used";
    let verdict: UnusedReason = "unnamed";
    for (const definition of outermost) {
      const candidate: UnusedCandidate = { file, declarations: [definition], own: [wholeOf(file)] };
      if (file.isModule && file.usage.isPrivate(definition, file)) continue;
      if (file.isModule && !this.#candidates.has(definition)) {
        // A hook of a module is called only once that is loaded, but a decorator shows that something scans for it.
        if (isRegistered(this.#survey, definition, file) || (await this.#search.isLinked(candidate))) return "used";
        continue;
      }
      const own = await this.#judge(candidate);
      if (own === "used") return own;
      if (own === "unlinked") verdict = own;
    }
    return verdict;
  }

  async #judge(candidate: UnusedCandidate): Promise<UnusedReason> {
    const { file, declarations } = candidate;
    const [definition] = declarations;
    if (declarations.some((declaration) => this.#isExemptDeclaration(declaration))) return "used";
    const verdict = await this.#search.judge(candidate);
    if (verdict === "used") return verdict;
    const hasRegisteredMember =
      isType(definition) &&
      file.definitions.some((each) => isPartOf(each, definition) && isRegistered(this.#survey, each, file));
    const mayBeUsed =
      hasRegisteredMember ||
      (await this.#isExportOfNamedModule(definition, file)) ||
      (await isUsedThroughType(this.#survey, definition, file)) ||
      (await this.#search.isLinked(candidate));
    return mayBeUsed ? "used" : verdict;
  }

  async #isExportOfNamedModule(definition: Definition, file: JudgedFile): Promise<boolean> {
    return !definition.owner && !file.usage.isPrivate(definition, file) && isNamedAsModule(this.#search, file);
  }

  /** A declaration may lie in a file that was not asked about, and is then not among the candidates. */
  #isExemptDeclaration(declaration: Definition): boolean {
    if (this.#candidates.has(declaration)) return false;
    const file = this.#survey.files.get(declaration.path);
    return !file || !isListable(declaration, file) || isExempt(this.#survey, declaration, file);
  }
}

function modulesAround({ owner }: Definition): Definition[] {
  return owner?.kind === "module" ? [owner, ...modulesAround(owner)] : [];
}

function wholeOf({ path, lines }: JudgedFile): FileRange {
  return { path, startLine: 1, endLine: lines.at(-1) === "" ? lines.length - 1 : lines.length };
}
