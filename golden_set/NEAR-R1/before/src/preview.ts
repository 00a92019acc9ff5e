import { mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

export async function preview(text: string, render: (file: string) => Promise<string>) {
  const scratch = await mkdtemp(path.join(tmpdir(), "preview-"));
  const file = path.join(scratch, "page.md");
  await writeFile(file, text);
  return render(file);
}
