import { corpus } from "../../../corpora.ts";
import { pythonCorpus } from "../../oracles.ts";

// jedi would take hours for all of django.
export default [pythonCorpus("click", () => corpus("click")), pythonCorpus("django", () => corpus("django"), 400)];
