/** The tools cannot answer at all. The message says why, and what to do. */
export class Unavailable extends Error {
  override readonly name = "Unavailable";

  static bridge(problem: string): Unavailable {
    return new Unavailable(`graph_query has no working bridge to cgc: ${problem.replace(/\.$/, "")}. Run /cgc doctor.`);
  }

  static folder(root: string, why: string): Unavailable {
    return new Unavailable(`The graph tools do not read ${root}: ${why}. Start Pi in a project's own folder.`);
  }
}
