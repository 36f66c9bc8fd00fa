/** The names that begin with what someone has typed so far. */
import type { Definition } from "../../code/link/model.ts";
import type { Completion } from "../../feature.ts";
import { plural, printable } from "../../text.ts";
import { displayPath, type View } from "../live/view.ts";

const MAX_CHOICES = 30;
/** A test's title can be a name too, but is not one word of a command. */
const ONE_WORD = /^[^\s"'\p{C}]+$/u;

/**
 * The names that start with what was typed, in any letter case, but the typed case first, and then the shortest. After
 * `Cart.`, the members of `Cart`.
 */
export function completeName(view: View, typed: string): Completion[] {
  const owner = typed.slice(0, typed.lastIndexOf(".") + 1);
  const start = typed.slice(owner.length);
  const lowerStart = start.toLowerCase();
  const names = [...view.graph.names()].filter(
    (name) => name.toLowerCase().startsWith(lowerStart) && ONE_WORD.test(name),
  );
  const caseRank = (name: string): number => (name.startsWith(start) ? 0 : 1);
  names.sort((a, b) => caseRank(a) - caseRank(b) || a.length - b.length || a.localeCompare(b));

  const choices: Completion[] = [];
  for (const name of names) {
    const label = owner + name;
    const isMeant = ({ qualifiedName }: Definition): boolean => !owner || `.${qualifiedName}`.endsWith(`.${label}`);
    const [first, ...others] = view.graph.named(name).filter(isMeant);
    if (!first) continue;
    const place = others.length > 0 ? plural(others.length + 1, "definition") : displayPath(view, first.path);
    choices.push({ label, description: printable(place) });
    if (choices.length === MAX_CHOICES) break;
  }
  return choices;
}
