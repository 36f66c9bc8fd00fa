import { NOT_INSTALLED } from "../../cgc/faults.ts";

/** The tools cannot answer at all. The message says why, and what to do. */
export class GraphUnavailableError extends Error {
  override readonly name = "Unavailable";

  static cgc(problem: string): GraphUnavailableError {
    const command = problem === NOT_INSTALLED ? "/cgc setup" : "/cgc doctor";
    const reason = problem.replace(/\.$/, "");
    return new GraphUnavailableError(`graph_query cannot use cgc: ${reason}. The user can run ${command}.`);
  }

  static folder(root: string, why: string): GraphUnavailableError {
    return new GraphUnavailableError(
      `The graph tools do not read ${root}: ${why}. Start Pi in a project's own folder.`,
    );
  }
}
