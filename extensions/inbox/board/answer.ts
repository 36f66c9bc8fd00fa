/** The step between reading an item and closing it, so that no single stray key answers. */
import { Input, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { answerFrom } from "../answer.ts";
import { numbered, oneLine, optionsOf } from "../labels.ts";
import type { Item } from "../wire.ts";
import { Cursor, type Host, type View } from "./view.ts";

export function answerView(host: Host, item: Item, option = 0): View {
  if (item.response?.type === "done") return menu(host, item, ["Done"], () => answerFrom(item, ""));
  const options = optionsOf(item);
  if (options.length > 0) return menu(host, item, numbered(options), (index) => options[index] ?? "", option);

  const input = new Input();
  return {
    title: () => oneLine(item.title),
    draw(width) {
      input.focused = host.focused;
      return [host.theme.fg("muted", "Your answer:"), ...input.render(width)];
    },
    bindings: () => [
      { keys: ["enter"], hint: "enter send", run: () => close(host, item, () => answerFrom(item, input.getValue())) },
    ],
    type: (data) => input.handleInput(data),
  };
}

export function dismissView(host: Host, item: Item): View {
  return menu(host, item, ["Dismiss it, and tell the agent nothing"], () => null);
}

function menu(host: Host, item: Item, labels: string[], textAt: (index: number) => string | null, start = 0): View {
  const cursor = new Cursor();
  cursor.count = labels.length;
  cursor.moveTo(start);
  return {
    title: () => oneLine(item.title),
    draw(width, height) {
      const entries = labels.map((label, index) =>
        wrapTextWithAnsi(label, Math.max(2, width - 2)).map((row, nth) =>
          index === cursor.at ? host.theme.fg("accent", `${nth === 0 ? "›" : " "} ${row}`) : `  ${row}`,
        ),
      );
      const through = entries.slice(0, cursor.at + 1).flat().length;
      return entries.flat().slice(Math.max(0, through - height), Math.max(height, through));
    },
    bindings: () => [
      ...cursor.bindings("move"),
      { keys: ["enter"], hint: "enter confirm", run: () => close(host, item, () => textAt(cursor.at)) },
    ],
  };
}

function close(host: Host, item: Item, text: () => string | null): void {
  host.act(async () => {
    const reply = await host.inbox.close(item, text());
    host.home();
    return reply;
  });
}
