/** What the calls in a file send: their methods and URLs, before any route is known. */

import { subtypes } from "../link/hierarchy.ts";
import type { Definition } from "../link/model.ts";
import { checkpoint, type LinkJob, paced } from "../link/pace.ts";
import { type Block, callsInBlock, isTerm, receiverOf, type SketchedCall, type Term } from "../read/sketch.ts";
import type { RequestTarget } from "./framework.ts";
import { assumedFrame, closureIn, framesOf, someInstanceOf } from "./run/assume.ts";
import type { RuntimeCall } from "./run/call.ts";
import { classAt } from "./run/classes.ts";
import type { RuntimeFrame } from "./run/frame.ts";
import { enterFunction } from "./run/invoke.ts";
import { blockOfDefinition, definitionOf } from "./run/linked.ts";
import type { Program } from "./run/program.ts";
import { HOLE, textsOf } from "./run/texts.ts";

/** How many of the project's own functions a URL is followed through. */
const MAX_WRAPPERS = 3;
const MAX_SUBCLASSES = 200;

export interface OutgoingRequest extends RequestTarget {
  line: number;
  subclass: Definition | undefined;
}

export async function outgoingRequestsIn(
  job: LinkJob,
  program: Program,
  path: string,
  isWanted: (line: number) => boolean,
): Promise<OutgoingRequest[]> {
  await checkpoint(job);
  const module = program.module(path);
  if (!module) return [];
  const outgoing: OutgoingRequest[][] = [];
  for (const block of module.unit.sketch) {
    const rows = callsInBlock(block).filter(({ requests, line }) => requests && isWanted(line));
    if (rows.length > 0) outgoing.push(await outgoingRequestsOf(job, module, block, rows));
  }
  return outgoing.flat();
}

async function outgoingRequestsOf(
  job: LinkJob,
  module: RuntimeFrame,
  block: Block,
  rows: SketchedCall[],
): Promise<OutgoingRequest[]> {
  const sentIn = (frames: () => RuntimeFrame[], row: SketchedCall, subclass?: Definition): OutgoingRequest[] => {
    const sent = module.program.within(module.path, () => frames().flatMap((frame) => sentBy(frame.call(row), 0)));
    return sent.map((each) => ({ ...each, line: row.line, subclass }));
  };
  const own = await paced(job, rows, (row) => sentIn(() => framesOf(module, block), row));
  const isComplete = (row: SketchedCall): boolean =>
    own.some(({ line, urls }) => line === row.line && urls.every((url) => !url.includes(HOLE)));
  const open = rows.filter((row) => !isComplete(row) && usesThis(row.args[0], block));
  const inSubclasses = open.length > 0 ? await framesInSubclasses(job, module, block) : [];
  const inherited = await paced(job, inSubclasses, ({ frame, type }) =>
    open.flatMap((row) => sentIn(() => [frame], row, type)),
  );
  const isNew = ({ line, urls }: OutgoingRequest): boolean =>
    !own.some((each) => each.line === line && `${each.urls}` === `${urls}`);
  return [...own, ...inherited.filter(isNew)];
}

/** A wrapper of the project's own is followed to the client inside it, which knows the base and the method. */
function sentBy(call: RuntimeCall, depth: number): RequestTarget[] {
  const callee = call.callee.value;
  const written = call.args.slice(0, 2).flatMap((arg) => (arg.value?.kind === "text" ? textsOf(arg) : []));
  const paths = written.filter((text) => text.includes("/"));
  const mayEnter = callee?.kind === "function" && depth < MAX_WRAPPERS && paths.length > 0;
  const frame = mayEnter ? enterFunction(callee, call, call.frame) : undefined;
  const inner = frame ? callsWithin(frame).flatMap((each) => sentBy(each, depth + 1)) : [];
  const passedOn = inner.filter(({ urls }) => urls.some((url) => paths.some((path) => url.includes(path))));
  const own = call.row.requests ? call.frame.unit.routing.request?.(call) : undefined;
  if (passedOn.length === 0) return own ? [own] : [];
  // The name of `api.post` says more of its method than options that were only partly seen.
  const isNamedByVerb = own?.methods.some((method) => method === call.name.toUpperCase());
  return own && isNamedByVerb ? passedOn.map(({ urls }) => ({ urls, methods: own.methods })) : passedOn;
}

/** The calls in a frame, and those in its callbacks, as a hook leaves its request to a `queryFn`. */
function callsWithin(frame: RuntimeFrame): RuntimeCall[] {
  const callbacks = frame.children.filter(({ kind }) => kind === "function");
  const inner = callbacks.flatMap((block) => callsWithin(assumedFrame(closureIn(frame, block))));
  return [...callsInBlock(frame.block).map((row) => frame.call(row)), ...inner.filter(({ row }) => row.requests)];
}

function usesThis(term: Term | undefined, block: Block): boolean {
  if (typeof term === "string") return block.bindings.some(([name, value]) => name === term && isTerm(value, "this"));
  const row = typeof term === "number" ? block.calls[term] : undefined;
  if (row) return [row.callee, ...row.args].some((part) => usesThis(part, block));
  if (isTerm(term, ".")) return usesThis(receiverOf(term), block);
  if (isTerm(term, "+")) return (term.slice(1) as Term[]).some((part) => usesThis(part, block));
  return isTerm(term, "this");
}

/** A method of a base class, as each subclass runs it with the URLs that it supplies. */
async function framesInSubclasses(job: LinkJob, module: RuntimeFrame, method: Block) {
  const around = module.unit.sketch[method.parent];
  const base = around?.kind === "class" ? definitionOf(module.unit, around) : undefined;
  const [classFrame] = around && base ? framesOf(module, around) : [];
  if (!base || !classFrame) return [];
  const types = new Set([base]);
  for (const type of types) {
    if (types.size < MAX_SUBCLASSES) for (const subtype of await subtypes(job, type)) types.add(subtype);
  }
  return [...types].slice(1).flatMap((type) => {
    const place = blockOfDefinition(module.program, type);
    const subclass = place?.block.kind === "class" ? classAt(place.parent, place.block) : undefined;
    if (!subclass || subclass.frame.last(`.${method.name}`)) return [];
    const frame = assumedFrame({ kind: "function", block: method, frame: classFrame, self: someInstanceOf(subclass) });
    return [{ frame, type }];
  });
}
