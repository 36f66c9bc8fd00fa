/** What an oracle says about a corpus, and how a tool's answers score against that. */

export interface Subject {
  name: string;
  path: string;
  line: number;
  /** What it is, where references are scored. */
  group?: "types" | "classes" | "constants" | "fields" | undefined;
  /** Its call sites or its references, as `path:line`. */
  sites: string[];
  /**
   * The methods that it overrides, from an oracle that watches a run. That sees where a call arrives, and a link to one
   * of these is as right.
   */
  overrides?: Pick<Subject, "path" | "line">[];
}

export interface Truth {
  definitions: Subject[];
  /** By name, the sites whose target the oracle could not tell. */
  undecided: Record<string, string[]>;
  /** The files that the oracle did not compile. It has decided none of their sites. */
  unread?: string[];
}

/** Both places are `path:line`. The definition's is missing where the oracle could not tell. */
export type ResolvedCall = [name: string, definition: string | undefined, site: string];

export function truthFrom(calls: ResolvedCall[]): Truth {
  const subjects = new Map<string, Subject>();
  const undecided: Truth["undecided"] = Object.create(null);
  for (const [name, definition, site] of calls) {
    if (definition === undefined) {
      undecided[name] = [...(undecided[name] ?? []), site];
      continue;
    }
    const [, path = "", line] = /^(.*):(\d+)$/.exec(definition) ?? [];
    const subject = subjects.get(`${definition} ${name}`) ?? { name, path, line: Number(line), sites: [] };
    subject.sites.push(site);
    subjects.set(`${definition} ${name}`, subject);
  }
  return { definitions: [...subjects.values()], undecided };
}

/** Real code, and an oracle that knows it. */
export interface Corpus {
  name: string;
  /** Its folder, fetched on first use. */
  source(): string;
  /** The paths that are read. */
  files: RegExp;
  /** What is written into our copy of it, by path. */
  additions?: Record<string, string>;
  oracle: string;
  calls(): Truth;
  references?(): Truth;
  target?: Target;
  referenceTarget?: Target;
}

/** In percent. */
export interface Target {
  recall: number;
  precision: number;
}

export interface Score {
  subjects: number;
  sites: number;
  recall: number;
  /** Over the sites that the oracle decided. */
  precision: number;
  /** With every undecided site counted as wrong. */
  strictPrecision: number;
  missed: string[];
  wrong: string[];
}

const MAX_SITES = 40;

export async function score(truth: Truth, answer: (subject: Subject) => Promise<string[]> | string[]): Promise<Score> {
  const subjects = truth.definitions.filter(({ sites }) => sites.length > 0 && new Set(sites).size <= MAX_SITES);
  const undecided = new Map(Object.entries(truth.undecided));
  const unread = new Set(truth.unread);
  const overridings = truth.definitions.flatMap((heir) => heir.overrides?.map((base) => ({ heir, base })) ?? []);
  const heirsOf = Map.groupBy(overridings, ({ base }) => `${base.path}:${base.line}`);
  const [missed, wrong]: [string[], string[]] = [[], []];
  let [right, given] = [0, 0];
  for (const subject of subjects) {
    const [expected, actual] = [new Set(subject.sites), new Set(await answer(subject))];
    for (const base of subject.overrides ?? []) {
      for (const site of await answer({ ...subject, ...base })) if (expected.has(site)) actual.add(site);
    }
    const heirs = heirsOf.get(`${subject.path}:${subject.line}`) ?? [];
    for (const site of heirs.flatMap(({ heir }) => heir.sites)) if (!expected.has(site)) actual.delete(site);
    const label = (site: string): string => `${subject.path}:${subject.line} ${subject.name} <- ${site}`;
    given += actual.size;
    for (const site of expected) {
      if (actual.delete(site)) right++;
      else missed.push(label(site));
    }
    const isDecided = (site: string): boolean =>
      !undecided.get(subject.name)?.includes(site) && !unread.has(site.slice(0, site.lastIndexOf(":")));
    wrong.push(...[...actual].filter(isDecided).map(label));
  }
  return {
    subjects: subjects.length,
    sites: right + missed.length,
    recall: (100 * right) / (right + missed.length),
    precision: (100 * right) / (right + wrong.length),
    strictPrecision: (100 * right) / given,
    missed,
    wrong,
  };
}
