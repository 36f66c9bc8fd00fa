/** The default map. */
import { plural } from "../../text.ts";
import { shown, type View } from "../live/view.ts";
import { entryPointsOf } from "./packages.ts";
import type { Area, Section } from "./section.ts";

export async function writeOverview(view: View, area: Area): Promise<Section> {
  const entryPoints = await entryPointsOf(view);
  const rows = entryPoints.map(({ kind, name, path }) => `  ${shown(view, path)} (${kind} ${name})`);
  return {
    lines: [`${shown(view, area.path)}: ${plural(area.files.length, "file")}`, ...rows],
    details: { entryPoints },
  };
}
