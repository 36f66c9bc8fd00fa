/** The arguments that a script gives its runner, sorted into what a command for a few files keeps and what it drops. */

/** Each pattern matches a whole flag, without its value. */
export interface FlagRules {
  /** Known to take no value, so that the word after one is a path. */
  switches: RegExp;
  /** They wait for changes, leave tests out, or turn a failure into a pass. */
  unsafe: RegExp;
}

export interface RunnerArguments {
  /** With their values. */
  flags: string[];
  /** What the script runs: files, folders or patterns. */
  paths: string[];
  /** The unsafe flags, without their values. */
  dropped: string[];
}

/** A flag that is not known takes the next word. If that was a path after all, the command only runs more. */
export function parseRunnerArguments(words: string[], { switches, unsafe }: FlagRules): RunnerArguments {
  const parsed: RunnerArguments = { flags: [], paths: [], dropped: [] };
  const rest = words.filter((word) => word !== "--");
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (!word.startsWith("-")) {
      parsed.paths.push(word);
      continue;
    }
    const [flag = word] = word.split("=");
    const next = rest[0] ?? "-";
    const takesNext = switches.test(flag) ? /^(?:true|false)$/.test(next) : !next.startsWith("-");
    const value = flag === word && takesNext ? rest.splice(0, 1) : [];
    if (unsafe.test(flag)) parsed.dropped.push(flag);
    else parsed.flags.push(word, ...value);
  }
  return parsed;
}

/** The values of a flag, given as `--flag value` or `--flag=value`. */
export function flagValues(flags: string[], ...names: string[]): string[] {
  return flags.flatMap((word, at) => {
    if (names.includes(word)) return flags[at + 1] ?? [];
    const name = names.find((each) => word.startsWith(`${each}=`));
    return name ? word.slice(name.length + 1) : [];
  });
}
