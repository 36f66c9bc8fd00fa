/** The commands of a CMake script, with those of each block inside the one that opens it. */

export interface CMakeCommand {
  /** In lower case. */
  name: string;
  /** As written, quotes included. */
  args: string[];
  body: CMakeCommand[];
}

const TOKEN = /#\[(=*)\[[\s\S]*?\]\1\]|#.*|[()]|(?:"(?:\\[\s\S]|[^"\\])*"|[^\s()#"])+/g;
const MAX_NESTED_VARIABLES = 3;
const BLOCK = /^(?:if|foreach|while|function|macro)$/;

export function commandsIn(script: string): CMakeCommand[] {
  const top: CMakeCommand[] = [];
  const open = [top];
  let command: CMakeCommand | undefined;
  let depth = 0;
  for (const [token] of script.matchAll(TOKEN)) {
    if (token.startsWith("#")) continue;
    if (token === "(") depth++;
    else if (token === ")") depth = Math.max(depth - 1, 0);
    else if (depth > 0) command?.args.push(token);
    else {
      command = { name: token.toLowerCase(), args: [], body: [] };
      const isEnd = command.name.startsWith("end") && open.length > 1;
      if (isEnd) open.pop();
      else open.at(-1)?.push(command);
      if (BLOCK.test(command.name)) open.push(command.body);
    }
  }
  return top;
}

/** A command's arguments, with the variables filled in. An unquoted one is split at its semicolons. */
export function expanded(args: string[], variables: ReadonlyMap<string, string>): string[] {
  return args.flatMap((arg) => {
    let text = arg.replaceAll('"', "");
    // A variable's name may itself hold one.
    for (let round = 0; round < MAX_NESTED_VARIABLES; round++) {
      text = text.replace(/\$\{([^${}]*)\}/g, (_, name) => variables.get(name) ?? "");
    }
    return arg.startsWith('"') ? text : text.split(";").filter(Boolean);
  });
}
