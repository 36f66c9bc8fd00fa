/** Names the process that listens on a port, where the system has a program that can tell. */
import type { Runner } from "./runner.ts";

const portQueries = (port: number) => [
  { command: "ss", args: ["-Hltnp", `sport = :${port}`], answer: /users:\(\("(?<name>.*?)",pid=(?<pid>\d+)/ },
  { command: "lsof", args: ["-nP", `-iTCP:${port}`, "-sTCP:LISTEN", "-Fpc"], answer: /^p(?<pid>\d+)\nc(?<name>.*)/ },
];

export async function portOwner(runner: Runner, port: number): Promise<string | undefined> {
  for (const { answer, ...program } of portQueries(port)) {
    const { stdout } = await runner.run({ ...program, cwd: "/", budgetMs: 5000 });
    const found = answer.exec(stdout)?.groups;
    if (found) return `${found.name} (pid ${found.pid})`;
  }
  return undefined;
}
