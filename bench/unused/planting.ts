/** Plants dead code in files spread evenly over a clone's product code, and counts what is listed. */
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import type { Definition } from "../../extensions/code/link/model.ts";
import { isTestFile } from "../../extensions/graph/kinds.ts";
import type { Sandbox } from "../../specs/support/sandbox.ts";
import type { Figure } from "../suite.ts";
import { copyOf } from "./copy.ts";
import { type Kind, PLANTS } from "./plants.ts";

const OF_EACH = 20;
const SORTS: [label: string, kind: Kind, isNamesake?: true][] = [
  ["functions", "function"],
  ["methods", "method"],
  ["classes", "class"],
  ["constants", "constant"],
  ["files", "file"],
  ["functions with a namesake", "function", true],
  ["methods with a namesake", "method", true],
];

interface Host {
  path: string;
  definitions: Definition[];
}

interface Planted {
  label: string;
  path: string;
  line: number;
}

export async function* planting(box: Sandbox, clone: string, peer?: string): AsyncIterable<Figure> {
  const { root, service, listUnused } = copyOf(box, clone);
  const hosts = await service.readWhole(async ({ facts, generated, graph }) =>
    [...facts.keys()]
      .filter((path) => posix.extname(path) in PLANTS && !isTestFile(path) && !generated.has(path))
      .sort()
      .map((path) => ({ path, definitions: graph.inFile(path) })),
  );
  const peerBefore = peer ? placesListedBy(peer, root) : [];
  const planted = plantIn(root, hosts);
  const items = await listUnused();
  const isFound = ({ path, line }: Planted): boolean =>
    items.some((item) => item.path === path && item.startLine <= line && line <= item.endLine);
  for (const [label, plants] of [...Map.groupBy(planted, ({ label }) => label), ["all", planted] as const]) {
    const found = plants.filter(isFound).length;
    const basis = `${found} of ${plants.length}`;
    yield {
      name: `${basename(clone)}: planted and found, ${label}`,
      value: (100 * found) / plants.length,
      unit: "%",
      basis,
    };
  }
  if (!peer) return;
  const places = new Set(placesListedBy(peer, root));
  const extensions = new Set([...places].map((place) => posix.extname(place.replace(/:\d+$/, ""))));
  const shared = planted.filter(({ path }) => extensions.has(posix.extname(path)));
  const found = shared.filter(({ path, line }) => places.has(`${path}:${line}`)).length;
  const basis = `${found} of ${shared.length}, we ${shared.filter(isFound).length}; before planting it lists ${peerBefore.length}`;
  yield {
    name: `${basename(clone)}: planted and found by the peer`,
    value: (100 * found) / shared.length,
    unit: "%",
    basis,
  };
}

/** Each `path:line` that a command prints. Such tools exit with an error when they find something. */
function placesListedBy(command: string, root: string): string[] {
  const { stdout } = spawnSync(command, { cwd: root, shell: true, encoding: "utf8", maxBuffer: 2 ** 26 });
  return stdout.match(/[^\s:]+\.\w+:\d+/g) ?? [];
}

/** A file takes one plant at most, so that no line moves afterwards. */
function plantIn(root: string, hosts: Host[]): Planted[] {
  const free = new Set(hosts);
  const planted: Planted[] = [];
  for (const [label, kind, isNamesake] of SORTS) {
    const suitable = [...free].filter(
      (host) => PLANTS[posix.extname(host.path)]?.[kind] && (kind !== "method" || methodIn(host)),
    );
    for (const host of spread(suitable, OF_EACH)) {
      const name = isNamesake ? borrowedName(root, host, hosts, kind) : `orphan${planted.length}Leftover`;
      if (!name) continue;
      free.delete(host);
      planted.push({ label, ...plant(root, host, kind, name) });
    }
  }
  return planted;
}

function spread<T>(items: T[], count: number): T[] {
  const step = Math.max(1, items.length / count);
  return items.filter((_, at) => Math.floor(at / step) !== Math.floor((at - 1) / step));
}

function methodIn({ definitions }: Host): Definition | undefined {
  const isWrittenOut = ({ startLine, endLine }: Definition): boolean => endLine > startLine;
  return definitions.findLast(
    (each) => each.kind === "method" && (!each.owner || each.owner.kind === "class") && isWrittenOut(each),
  );
}

/** That of a definition in another folder, which the host does not hold. */
function borrowedName(root: string, host: Host, hosts: Host[], kind: Kind): string | undefined {
  const text = readFileSync(join(root, host.path), "utf8").toLowerCase();
  const others = hosts.filter(
    ({ path }) => posix.extname(path) === posix.extname(host.path) && posix.dirname(path) !== posix.dirname(host.path),
  );
  const start = hosts.indexOf(host) % others.length;
  const definitions = [...others.slice(start), ...others.slice(0, start)].flatMap((other) => other.definitions);
  const isFree = ({ name }: Definition): boolean =>
    /^[A-Za-z]\w+$/.test(name) && name !== "default" && !text.includes(name.toLowerCase());
  return definitions.find((each) => each.kind === kind && isFree(each))?.name;
}

function plant(root: string, host: Host, kind: Kind, name: string): Omit<Planted, "label"> {
  const extension = posix.extname(host.path);
  const write = PLANTS[extension]?.[kind] ?? (() => "");
  const lines = readFileSync(join(root, host.path), "utf8").split("\n");
  if (kind === "file") {
    const path = posix.join(posix.dirname(host.path), name + extension);
    writeFileSync(join(root, path), `${write(name, lines.join("\n"))}\n`);
    return { path, line: 1 };
  }
  const neighbour = kind === "method" ? methodIn(host) : undefined;
  const heading = lines[(neighbour?.line ?? 0) - 1] ?? "";
  const at = neighbour?.endLine ?? lines.length;
  lines.splice(at, 0, heading.replace(/\S.*/s, "") + write(name, heading), "");
  writeFileSync(join(root, host.path), lines.join("\n"));
  return { path: host.path, line: at + 1 };
}
