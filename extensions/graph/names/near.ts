/** The names that someone who typed this one may have meant. */
import { Pace } from "../../workspace/pace.ts";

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
  const near: [distance: number, name: string][] = [];
  for (const name of names) {
    if (pace.due()) await pace.rest();
    const other = fold(name);
    const extra = Math.abs(other.length - wanted.length);
    const distance = extra <= typos ? editDistance(wanted, other) : Number.POSITIVE_INFINITY;
    const [short, long] = other.length < wanted.length ? [other, wanted] : [wanted, other];
    if (distance <= typos) near.push([distance, name]);
    else if (short.length >= 3 && 2 * other.length >= wanted.length && long.includes(short))
      near.push([3 + extra, name]);
  }
  return near.sort((a, b) => a[0] - b[0] || a[1].localeCompare(b[1])).map(([, name]) => name);
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[_$#-]/g, "");
}

/** Swapping two neighbours counts as one slip. */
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
