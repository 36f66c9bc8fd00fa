import { setDefaultTimeout } from "bun:test";

// Tests drive real programs on shared cores. Each wait has its own, shorter limit and says what it waited for.
setDefaultTimeout(600_000);
