/** The names that someone who typed this one may have meant. */
import { Pace } from "../../workspace/pace.ts";

const MIN_SUBSTRING = 3;
/** Puts a name that only contains the other after any typo. */
const SUBSTRING_DISTANCE = 3;

/** A short name is one typo away from too many others. */
function allowedTypos({ length }: string): number {
  if (length < 4) return 0;
  return length < 8 ? 1 : 2;
}

/** Nearest first: another case or word style, a typo, then a longer name that holds it. */
export async function nearNames(typed: string, names: Iterable<string>, signal: AbortSignal): Promise<string[]> {
  const wanted = fold(typed);
  const typos = allowedTypos(wanted);
  const pace = new Pace(signal);
  const near: { name: string; distance: number }[] = [];
  for (const name of names) {
    if (pace.due()) await pace.rest();
    const other = fold(name);
    const extra = Math.abs(other.length - wanted.length);
    const distance = extra <= typos ? editDistance(wanted, other) : Number.POSITIVE_INFINITY;
    const [short, long] = other.length < wanted.length ? [other, wanted] : [wanted, other];
    const isLongEnough = short.length >= MIN_SUBSTRING && other.length >= wanted.length / 2;
    if (distance <= typos) near.push({ name, distance });
    else if (isLongEnough && long.includes(short)) near.push({ name, distance: SUBSTRING_DISTANCE + extra });
  }
  near.sort((a, b) => a.distance - b.distance || a.name.localeCompare(b.name));
  return near.map(({ name }) => name);
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[_$#-]/g, "");
}

/** Swapping two neighbours counts as one edit. */
function editDistance(a: string, b: string): number {
  let before: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? before[j - 2] : undefined;
      const replaced = (above[j - 1] ?? 0) + Number(a[i - 1] !== b[j - 1]);
      row[j] = Math.min(replaced, 1 + Math.min(above[j] ?? 0, row[j - 1] ?? 0, swapped ?? replaced));
    }
    [before, above] = [above, row];
  }
  return above[b.length] ?? 0;
}
