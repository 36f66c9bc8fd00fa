/** The default map: an area's parts, what they use, its entry points and its central definitions, to fit the room. */
import { Pace } from "../../../workspace/pace.ts";
import { characterCount } from "../../layout.ts";
import { displayPath, type View } from "../../live/view.ts";
import { rolledUpOutline } from "../../symbol/outline.ts";
import { mostThatFit } from "../fit.ts";
import type { Area, WrittenSection } from "../section.ts";
import { type OverviewDetails, overviewDetails } from "./details.ts";
import { MapChoices, type MapPlan } from "./plan.ts";
import { surveyArea } from "./survey.ts";
import { MapText } from "./text.ts";

/** Of the room that is left when each is taken up. Definitions get the rest. */
const SHARES = { containers: 0.5, entryPoints: 0.1, rows: 0.42 };
/** The names of the top-level parts lose their sizes if they would take more of the room than this. */
const ROOMY_SHARE = 0.7;
/** Of each kind: before definitions have had their turn, and after. */
const FEW_ENTRY_POINTS = 8;
const MAX_ENTRY_POINTS = 40;

type Count = Exclude<keyof MapPlan, "isRoomy">;

export async function writeOverview(view: View, area: Area, room: number): Promise<WrittenSection<OverviewDetails>> {
  const survey = await surveyArea(view, area);
  const choices = new MapChoices(survey);
  const text = new MapText(view, survey, choices);
  const bare: MapPlan = { rows: 0, named: 0, isRoomy: false, entryPoints: 0, definitions: 0 };
  const sectionOf = (plan: MapPlan, lines: string[]) => ({
    lines,
    details: overviewDetails(view, survey, choices, plan),
  });

  if (area.files.length === 0) {
    const [, ...others] = text.lines({ ...bare, isRoomy: true });
    return sectionOf(bare, [`${displayPath(view, area.path)}/ holds no parsed file.`, ...others.slice(1)]);
  }
  if (survey.top.isFile) {
    const head = text.lines(bare);
    const users = new Map(survey.definitions.map(({ definition, users }) => [definition, users]));
    const outline = rolledUpOutline(view, area.path, room - characterCount(head), (each) => users.get(each) ?? 0);
    return sectionOf({ ...bare, definitions: users.size }, [...head, ...outline]);
  }
  const plan = await planFor(text, choices, bare, room, new Pace(view.signal));
  return sectionOf(plan, text.lines(plan));
}

/** Names come first, so that every top-level part has one before any has more. */
async function planFor(text: MapText, choices: MapChoices, bare: MapPlan, room: number, pace: Pace): Promise<MapPlan> {
  let plan = bare;
  const sizeWith = (change: Partial<MapPlan>): number => characterCount(text.lines({ ...plan, ...change }));
  const grow = async (count: Count, most: number, share = 1): Promise<void> => {
    const limit = sizeWith({}) + (room - sizeWith({})) * share;
    const fits = (value: number): boolean => sizeWith({ [count]: value }) <= limit;
    plan = { ...plan, [count]: await mostThatFit(plan[count], most, fits, pace) };
  };

  const named = choices.topLevel.length;
  await grow("rows", choices.containers, SHARES.containers);
  await grow("named", named);
  if (plan.named === named && sizeWith({ isRoomy: true }) <= room * ROOMY_SHARE) plan = { ...plan, isRoomy: true };
  await grow("entryPoints", FEW_ENTRY_POINTS, SHARES.entryPoints);
  await grow("rows", choices.rows.length, SHARES.rows);
  await grow("definitions", choices.definitionsFor(plan.rows).length);
  await grow("entryPoints", MAX_ENTRY_POINTS);
  // Only a small area has room left, and new rows would else change which definitions are shown.
  if (plan.definitions === choices.definitionsFor(plan.rows).length) await grow("rows", choices.rows.length);
  return plan;
}
