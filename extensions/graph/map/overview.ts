/** The default map. */
import { plural } from "../../text.ts";
import { shown, type View } from "../live/view.ts";
import type { Area, Section } from "./section.ts";

export async function writeOverview(view: View, area: Area): Promise<Section> {
  return { lines: [`${shown(view, area.path)}: ${plural(area.files.length, "file")}`], details: {} };
}
