import type { IndexState, VerdictOf } from "../verdict.ts";

/** What the gate does in one state. A path is given only the functions that it may call, so it can do nothing else. */
export type Path<S extends IndexState> = (verdict: VerdictOf<S>) => void | Promise<void>;

export type Paths = { [S in IndexState]: Path<S> };

export function followPath<S extends IndexState>(
  paths: Paths,
  verdict: VerdictOf<S> & { state: S },
): void | Promise<void> {
  return paths[verdict.state as S](verdict);
}

/** At most once in a session for each key. */
export type Notify = (key: string, message: string) => void;

/** Like `Notify`, and once a person has seen it, not in later sessions either until the cause changes. */
export type Remind = (cause: string, message: string, type?: "info" | "warning") => Promise<void>;
