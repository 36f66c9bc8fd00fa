import { stepsOf } from "../testing/shell.ts";

/** What a shell script may name a file with: its words, the values of its options, and those of the commands that it quotes. */
export function wordsOfScript(script: string): string[] {
  const words = stepsOf(script).flatMap((step) => step.words);
  const plain = words.flatMap((word) => word.split(/[\s="']+/));
  return [...new Set([...words, ...plain])].filter((word) => word !== "" && !word.startsWith("-"));
}
