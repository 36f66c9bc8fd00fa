/** `/sub <how>` runs one prompt in a sub-session of the same process, as sub-agent extensions do with Pi's SDK. */
import { join } from "node:path";
import {
  createAgentSession,
  DefaultResourceLoader,
  getAgentDir,
  SessionManager,
} from "@earendil-works/pi-coding-agent";

export default function subAgent(pi) {
  pi.registerCommand("sub", {
    description: "`started` sends session_start and session_shutdown; `bare` sends neither",
    async handler(how, { cwd, model, ui, hasUI }) {
      const additionalExtensionPaths = [join(import.meta.dirname, "../../extensions/index.ts")];
      const resourceLoader = new DefaultResourceLoader({ cwd, agentDir: getAgentDir(), additionalExtensionPaths });
      await resourceLoader.reload();
      const { session } = await createAgentSession({
        cwd,
        model,
        resourceLoader,
        sessionManager: SessionManager.inMemory(),
      });
      if (how === "started") await session.bindExtensions({});
      await session.prompt("go");
      if (how === "started") await session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" });
      const results = session.messages.filter(({ role }) => role === "toolResult");
      session.dispose();
      if (hasUI) return ui.notify(`sub ${JSON.stringify(results)}`);
      const disposedAt = Date.now();
      process.once("exit", () => console.error(`${JSON.stringify(results)}\nlingered ${Date.now() - disposedAt}`));
    },
  });
}
