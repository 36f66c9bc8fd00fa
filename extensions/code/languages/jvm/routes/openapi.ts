/** The mappings of an interface that the build generates from an OpenAPI document. Each method is named after an operation. */
import { posix } from "node:path";
import { nearest } from "../../../link/nearest.ts";
import type { Workspace } from "../../../link/workspace.ts";
import { METHODS } from "../../../routes/model.ts";
import type { Closure } from "../../../routes/run/values.ts";
import { API_DOCUMENT } from "./resources.ts";
import { scalarsIn } from "./yaml.ts";

interface Operation {
  document: string;
  id: string;
  method: string;
  path: string;
}

/** The operation that a method is named after. Undefined if the nearest documents have none, or disagree. */
export function operationOf({ block, frame }: Closure): Operation | undefined {
  const name = comparableName(block.name ?? "");
  const named = operationsIn(frame.program.workspace).filter(({ id }) => comparableName(id) === name);
  const [operation, ...others] = nearest(named, frame.path, ({ document }) => document);
  const isSame = ({ method, path }: Operation): boolean => method === operation?.method && path === operation.path;
  return others.every(isSame) ? operation : undefined;
}

/** Drops case and punctuation, because the generator turns the operation `list-pets` into the method `listPets`. */
function comparableName(name: string): string {
  return name.replace(/[\W_]/g, "").toLowerCase();
}

function operationsIn(workspace: Workspace): Operation[] {
  return workspace.layout.get("OpenAPI operations", "", () => {
    const documents = [...workspace.manifests].filter((path) => API_DOCUMENT.test(posix.basename(path)));
    return documents.flatMap((document) =>
      scalarsIn(workspace.read(document)).flatMap(({ keys: [section, path = "", verb = "", field], value: id }) => {
        const method = verb.toUpperCase();
        const isOperation = section === "paths" && METHODS.includes(method) && field === "operationId";
        return isOperation ? { document, id, method, path } : [];
      }),
    );
  });
}
