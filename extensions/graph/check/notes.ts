/** After an `edit` or a `write` that breaks something, names the lines that have yet to follow. */
import type { FileFacts } from "../../code/read/facts.ts";
import type { Session } from "../../session.ts";
import { plural } from "../../text.ts";
import { pathWithin, realPathOf } from "../../workspace/paths.ts";
import { type Break, findBreakage } from "../broken/broken.ts";
import { compareEdits, isHarmless } from "../broken/comparison.ts";
import { editsIn } from "../broken/edits.ts";
import { answerText, formatLocation, inline, siteRow } from "../layout.ts";
import { readContent } from "../live/texts.ts";
import type { View } from "../live/view.ts";
import type { GraphService } from "../service.ts";
import { LastValidVersions } from "./last-valid-versions.ts";
import { PendingResult } from "./pending-result.ts";

/** A note may delay a tool's result by 300 ms. The other 50 are for work that is under way when the timer is due. */
const BUDGET_MS = 250;
const MAX_LINES = 5;

interface FileEdit {
  file: string;
  before: Buffer;
}

interface PendingNote {
  edit: FileEdit;
  note: PendingResult<string | undefined>;
}

export class Notes {
  readonly #session: Session;
  readonly #service: GraphService;
  readonly #editsInProgress = new Map<string, FileEdit>();
  readonly #pending: PendingNote[] = [];
  readonly #lastValid = new LastValidVersions();

  constructor(session: Session, service: GraphService) {
    this.#session = session;
    this.#service = service;
  }

  beforeEdit(id: string, typed: string): void {
    const file = realPathOf(typed);
    const before = readContent(file);
    if (before.length > 0) this.#editsInProgress.set(id, { file, before });
  }

  /** For the result of any tool: its own note, and those that were too slow for earlier results. */
  async afterTool(id: string, succeeded: boolean): Promise<string[]> {
    const edit = this.#editsInProgress.get(id);
    this.#editsInProgress.delete(id);
    if (edit && succeeded) this.#pending.push({ edit, note: new PendingResult(this.#noteFor(edit)) });
    const notes = await Promise.all(this.#pending.splice(0).map((each) => this.#collect(each)));
    return [...new Set(notes.flatMap((note) => note ?? []))];
  }

  /** Edits that were blocked or aborted never get a result. */
  forget(): void {
    this.#editsInProgress.clear();
  }

  /** A note that has been waiting may name lines that are fixed by now, so it is made again if there is time. */
  async #collect({ edit, note }: PendingNote): Promise<string | undefined> {
    const waiting = note.isDone ? await note.within(0) : undefined;
    const latest = waiting ? new PendingResult(this.#noteFor(edit)) : note;
    await latest.within(BUDGET_MS);
    if (latest.isDone) return latest.within(0);
    if (!waiting) this.#pending.push({ edit, note });
    return waiting;
  }

  async #noteFor({ file, before }: FileEdit): Promise<string | undefined> {
    const { signal, ui } = this.#session;
    const after = readContent(file);
    const { parser, scope } = await this.#service.live();
    const path = pathWithin(scope.root, file);
    if (!path) return undefined;
    const factsOf = async (content: Buffer) => (await parser.factsOf(new Map([[path, content]]))).get(path);
    const [old, now] = await Promise.all([factsOf(before), factsOf(after)]);
    if (!old || !now) return undefined;
    const edits = this.#lastValid.applyTo(new Map([[path, { before: old, after: now }]]));
    if (!isHarmless(await compareEdits(edits, signal))) {
      return this.#service.readWhole((view) => noteOn(view, file, edits.get(path)?.before ?? old));
    }
    // More edits will follow, and the first one that breaks something should not have to wait for the graph.
    if (ui.hasUI) this.#service.warmUp();
    return undefined;
  }
}

async function noteOn(view: View, file: string, old: FileFacts): Promise<string | undefined> {
  const path = pathWithin(view.root, file);
  if (!path) return undefined;
  const { broken } = await findBreakage(view, await compareEdits(editsIn(view, new Map([[path, old]])), view.signal));
  return broken.length > 0 ? answerText(noteLines(view, broken)) : undefined;
}

function noteLines(view: View, broken: Break[]): string[] {
  const inFull = broken.length < MAX_LINES ? broken : broken.slice(0, MAX_LINES - 2);
  const rest = broken.slice(inFull.length).map((each) => formatLocation(view, each));
  const causes = [...new Set(broken.map(({ cause }) => cause))];
  const count = plural(broken.length, broken.every(({ kind }) => kind === "call") ? "caller" : "use");
  const where = view.narrowedBecause ? " in this folder" : "";
  return [
    `Graph: ${inline(causes, 3)}. ${count}${where} not yet updated:`,
    ...inFull.map((each) => `  ${siteRow(view, each)}`),
    ...(rest.length > 0 ? [`  ${inline(rest, 5)} (graph_impact lists them)`] : []),
  ];
}
