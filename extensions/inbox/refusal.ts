/** The error with which a post is refused. */
import { oneLine } from "./labels.ts";

type RefusalCode = "UNREADABLE_POST" | "CODE_REPOSITORY" | "CODE_LINES" | "CODE_FILE";

/** The code comes first, for a program that reads the result. */
export function refusal(code: RefusalCode, reason: string): Error {
  return new Error(`${code}: ${oneLine(reason)} Nothing was posted.`);
}

export function blockName(index: number): string {
  return `block ${index + 1} (blocks[${index}])`;
}
