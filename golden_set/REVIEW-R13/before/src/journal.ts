import { appendFile } from "node:fs/promises";

export async function record(path: string, entry: object): Promise<void> {
  try {
    await appendFile(path, JSON.stringify(entry) + "\n");
  } catch (error) {
    throw new Error(`cannot write ${path}`, { cause: error });
  }
}
