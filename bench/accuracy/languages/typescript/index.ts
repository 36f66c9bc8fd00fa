import { corpus } from "../../../corpora.ts";
import { typescriptCorpus } from "../../oracles.ts";

export default [typescriptCorpus("rxjs", () => corpus("rxjs")), typescriptCorpus("zod", () => corpus("zod"))];
