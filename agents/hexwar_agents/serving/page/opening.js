// Reading the files that a player picks: a scenario with its parts, a saved battle or a replay.
import { post } from "./api.js";

const LARGEST_FILE = 32 << 20;
export const FILE_TYPES = [".yaml", ".yml", ".json", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj"];
const PICTURE = /\.(png|jpe?g|gif|webp|svg|bmp)$/i; // a tileset's, which the rules have no use for

async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name}: it is larger than the limit of 32 MB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name}: not readable as text; save the file as UTF-8`);
  }
}

/** What to do with a saved battle, a position or a replay. Null for any other file. */
function takeUp(app, name, text) {
  if (!/\.json$/i.test(name)) return null;
  const data = JSON.parse(text);
  if (data?.moments) return app.review(data);
  if (data?.saved) {
    const { seats, ...save } = data;
    return app.begin(save, seats && { seats });
  }
  if (data?.position || data?.players) return app.begin(data);
  return data?.scenario ? app.begin({ position: data, players: [null, null] }) : null;
}

export class Opener {
  #unused = []; // the files of an attempt that failed, as a missing one may be in another folder

  constructor(app) {
    this.app = app;
  }

  /** Returns the scenario, if the files are one. */
  async open(files) {
    const read = async (file) => [file.name, await textOf(file)];
    const picked = await Promise.all(files.filter(({ name }) => !PICTURE.test(name)).map(read));
    try {
      const taken = picked.length === 1 && takeUp(this.app, ...picked[0]);
      if (taken) return void (await taken);
    } catch (error) {
      throw new Error(`${picked[0][0]}: ${error.message}`);
    }
    const earlier = this.#unused.filter(([name]) => !picked.some(([other]) => other === name));
    this.#unused = [];
    try {
      return await post("/scenario", { files: Object.fromEntries([...picked, ...earlier]) });
    } catch (error) {
      if (error.message.includes("open that one too")) this.#unused = [...picked, ...earlier];
      throw new Error(error.message.replace(/^files: /, ""));
    }
  }
}
