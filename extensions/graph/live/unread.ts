/** The code that could not be read at all, not even for words. Any answer that it could have changed names it. */

import { NOT_UTF8, TOO_LARGE } from "../../code/read/job.ts";
import { clip } from "../../text.ts";
import { type AnswerSubject, inline } from "../layout.ts";
import { hasCodeExtension, holdsNoCalls } from "./file-types.ts";
import { canCallInto } from "./gaps.ts";
import { displayPath, type View } from "./view.ts";

const MAX_NAMED = 3;
const MAX_PATH = 120;

interface Unread {
  path: string;
  why: string;
}

/** The code that was not read. With `subjects`, only what could call one of them. */
function unreadCode(view: View, subjects?: readonly AnswerSubject[]): Unread[] {
  if (subjects?.length === 0) return [];
  const all = [...view.unread].map(([path, why]) => ({ path, why })).filter(({ path }) => isCode(view, path));
  if (!subjects) return view.generated.last(all);
  // A file in an older encoding is parsed, but spells such a name in other bytes.
  if (subjects.some(({ name }) => /\P{ASCII}/u.test(name))) {
    for (const [path, { form }] of view.contents) {
      if (form === "8-bit" && isCode(view, path)) all.push({ path, why: NOT_UTF8 });
    }
  }
  const definingFiles = [...new Set(subjects.map(({ path }) => path))];
  return view.generated.last(all.filter(({ path }) => canCallInto(view, path, definingFiles)));
}

/** Whether every file that could call it was parsed, or at least searched. */
export function isAllRead(view: View, subject: AnswerSubject): boolean {
  return view.pending.size === 0 && unreadCode(view, [subject]).length === 0;
}

export function unreadLines(view: View, subjects?: readonly AnswerSubject[]): string[] {
  const unread = unreadCode(view, subjects);
  if (unread.length === 0) return [];
  const named = unread.map(({ path, why }, at) => {
    const slash = path.endsWith("/") ? "/" : "";
    return at < MAX_NAMED ? `${clip(displayPath(view, path).replace(/\/$/, ""), MAX_PATH)}${slash} (${why})` : "";
  });
  return [`Not read, so this may be incomplete: ${inline(named, MAX_NAMED)}`];
}

function isCode({ parser, contents, unread }: View, path: string): boolean {
  if (path.endsWith("/") || parser.languageOf(path) !== undefined || hasCodeExtension(path)) return true;
  const form = contents.get(path)?.form;
  const isText = unread.get(path) === TOO_LARGE || form === "utf-16" || form === "cr";
  return isText && !holdsNoCalls(path);
}
