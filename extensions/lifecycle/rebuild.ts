/** The confirmations that stand before anything is destroyed. Each has its safe answer preselected. */
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { shellCommandOf } from "../cgc/cgc.ts";
import type { Session } from "../session.ts";
import type { Project } from "../sync/project.ts";
import { nestedIndexes } from "./roots.ts";

export const NOT_NOW = "Not now";

/** `aside` is the database file that the user agreed to have renamed. */
type Consent = { aside?: string };

export async function askToRebuild(
  { ui, signal }: Pick<Session, "ui" | "signal">,
  project: Project,
  opens: boolean,
): Promise<Consent | undefined> {
  const { roots, complete } = await nestedIndexes(project, { signal });
  const question = [
    `Rebuild the cgc index of ${project.root}? That runs \`cgc index . --force\`, which deletes it and indexes again.`,
    roots.length > 0 && `It also destroys the index nested in this folder: ${roots.join(", ")}.`,
    roots.length === 0 && !complete && "It also destroys any index nested in this folder.",
  ];
  if ((await ui.choose(question.filter(Boolean).join("\n"), [NOT_NOW, "Rebuild"])) !== "Rebuild") return undefined;
  if (opens) return {};

  const file = (await project.cgc.capabilities()).description?.location;
  if (!file || !existsSync(file)) {
    const advice = "Move cgc's database file aside, with any .wal or .shadow files beside it, then run /cgc index.";
    const hint = `\`${shellCommandOf(project.host)} config show\` says where it is.`;
    ui.notify(`${advice} It does not open, and pi-cgc cannot find it. ${hint}`, "warning");
    return undefined;
  }
  const warning =
    `The database does not open, so it cannot be rebuilt in place. Rename ${file} and its WAL aside?\n` +
    "Other repositories share this database, and each of them will need indexing again. Nothing is deleted.";
  return (await ui.choose(warning, [NOT_NOW, "Rename it aside"])) === "Rename it aside" ? { aside: file } : undefined;
}

/** Returns the file's new name, or nothing if another session has repaired the database since the user was asked. */
export async function moveAside(project: Project, file: string, signal: AbortSignal): Promise<string | undefined> {
  const reading = await project.cgc.stats(signal);
  if (reading.kind !== "damaged" || reading.opens) return undefined;
  const aside = `${file}.damaged-${new Date().toISOString().replace(/\D/g, "").slice(0, 17)}`;
  // A WAL left behind would break the new database, so it goes too, and first.
  for (const suffix of [".wal", ".wal.checkpoint", ".shadow", ""]) {
    if (existsSync(file + suffix)) await rename(file + suffix, aside + suffix);
  }
  return aside;
}
