// The bot thinks here, so that the page never freezes. It is sent a position, and remembers nothing.
import { load } from "./dist/hexwar.mjs";

const loading = load();

onmessage = async ({ data: { position, bot }, ports: [reply] }) => {
  try {
    reply.postMessage({ action: (await loading).decide(position, bot, { milliseconds: 1000 }) });
  } catch (error) {
    reply.postMessage({ error: error.message });
  }
};
