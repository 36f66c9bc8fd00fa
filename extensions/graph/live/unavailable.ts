import { NOT_INSTALLED } from "../../cgc/faults.ts";

/** The tools cannot answer at all. The message says why, and what to do. */
export class Unavailable extends Error {
  override readonly name = "Unavailable";

  static cgc(problem: string): Unavailable {
    const command = problem === NOT_INSTALLED ? "/cgc setup" : "/cgc doctor";
    const reason = problem.replace(/\.$/, "");
    return new Unavailable(`graph_query cannot use cgc: ${reason}. The user can run ${command}.`);
  }

  static folder(root: string, why: string): Unavailable {
    return new Unavailable(`The graph tools do not read ${root}: ${why}. Start Pi in a project's own folder.`);
  }
}
