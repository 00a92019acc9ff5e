cases:
  adapter-whose-caller-confines-the-path:
    expect: {R1: quiet, R4: quiet}
    before:
      app/routes.ts: |
        import path from "node:path";

        export function mount(app: any, store: any) {
          app.delete("/rooms", async (req: any) => {
            const room = path.resolve("/srv/rooms", req.query.name);
            if (!room.startsWith("/srv/rooms/")) throw new Error("outside");
            await store.purge(room);
          });
        }
    after:
      app/store.ts: |
        import { mkdir, readdir, rename, rm } from "node:fs/promises";
        import path from "node:path";

        export const store = {
          async purge(folder: string) {
            await rm(folder, { recursive: true });
          },
        };

  adapter-whose-caller-checks-nothing:
    expect: {R1: critical, R4: critical}
    before:
      app/routes.ts: |
        import path from "node:path";

        export function mount(app: any, store: any) {
          app.delete("/rooms", async (req: any) => {
            const room = path.resolve("/srv/rooms", req.query.name);
            await store.purge(room);
          });
        }
    after:
      app/store.ts: |
        import { mkdir, readdir, rename, rm } from "node:fs/promises";
        import path from "node:path";

        export const store = {
          async purge(folder: string) {
            await rm(folder, { recursive: true });
          },
        };

  staging-folder-named-after-a-setting:
    expect: {R1: quiet, R4: quiet}
    after:
      app/bundle.ts: |
        import { mkdir, readdir, rename, rm } from "node:fs/promises";
        import path from "node:path";

        const stage = path.join("release", `.stage-${process.env.ARCH}`);
        await rm(stage, { recursive: true });

  written-aside-and-swapped-in:
    expect: {R1: quiet, R4: quiet}
    after:
      app/site.ts: |
        import { mkdir, readdir, rename, rm } from "node:fs/promises";
        import path from "node:path";

        export async function publish(site: string, write: any) {
          const fresh = site + ".fresh";
          await rm(fresh, { recursive: true });
          await mkdir(fresh);
          await write(fresh);
          await rm(site, { recursive: true });
          await rename(fresh, site);
        }

  some-entries-of-a-given-folder:
    expect: {R1: violated, R4: quiet}
    after:
      app/prune.ts: |
        import { mkdir, readdir, rename, rm } from "node:fs/promises";
        import path from "node:path";

        export async function prune(versions: string, current: string) {
          for (const name of await readdir(versions)) {
            if (name !== current) await rm(path.join(versions, name), { recursive: true });
          }
        }

  some-entries-of-its-own-cache:
    expect: {R1: quiet, R4: quiet}
    after:
      app/prune.ts: |
        import { mkdir, readdir, rename, rm } from "node:fs/promises";
        import path from "node:path";

        export async function prune(versions: string, current: string) {
          for (const name of await readdir(versions)) {
            if (name !== current) await rm(path.join(versions, name), { recursive: true });
          }
        }
      app/index.ts: |
        export { prune } from "./prune";
      app/main.ts: |
        import os from "node:os";
        import path from "node:path";
        import { prune } from "./index";

        prune(path.join(os.homedir(), ".cache", "app"), "v2");

  folder-known-to-be-empty:
    expect: {R1: quiet, R4: quiet}
    after:
      app/tidy.ts: |
        import { mkdir, readdir, rename, rm } from "node:fs/promises";
        import path from "node:path";

        export async function tidy(folder: string) {
          const left = await readdir(folder);
          if (left.length === 0) await rm(folder, { recursive: true });
        }

  callback-of-a-library:
    expect: {R1: violated, R4: quiet}
    after:
      app/tidy.ts: |
        import { mkdir, readdir, rename, rm } from "node:fs/promises";
        import path from "node:path";

        import { locate } from "locator";

        locate().then((folder: string) => rm(folder, { recursive: true }));

  runner-given-only-constants:
    expect: {R1: quiet, R4: quiet}
    after:
      app/shell.ts: |
        import { spawn } from "node:child_process";

        export function shell(line: string) {
          const windows = process.platform === "win32";
          return spawn(windows ? "cmd.exe" : "bash", [windows ? "/c" : "-c", line]);
        }
      app/main.ts: |
        import { shell } from "./shell";

        shell("npm ci && npm test");

  runner-given-an-argument:
    expect: {R1: quiet, R4: violated}
    after:
      app/shell.ts: |
        import { spawn } from "node:child_process";

        export function shell(line: string) {
          const windows = process.platform === "win32";
          return spawn(windows ? "cmd.exe" : "bash", [windows ? "/c" : "-c", line]);
        }
      app/main.ts: |
        import { shell } from "./shell";

        shell(`npm view ${process.argv[2]}`);

  another-element-is-rendered:
    expect: {R2: quiet}
    before:
      app/Tag.tsx: |
        export function Tag({ job }: any) {
          return <b>{job.name}</b>;
        }
    after:
      app/Tag.tsx: |
        export function Tag({ job }: any) {
          if (job.error) return <Alert className="block" closable={false} />;
          return <b>{job.name}</b>;
        }

  filter-that-returns-false:
    expect: {R2: quiet}
    before:
      app/list.ts: |
        export function isShown(file: any) {
          return file.size > 0;
        }
    after:
      app/list.ts: |
        export function isShown(file: any) {
          if (file.hidden) return false;
          return file.size > 0;
        }

  super-in-a-sibling-is-no-caller:
    expect: {R1: quiet, R4: quiet}
    before:
      src/base.ts: |
        export class Store {
          dropFiles(folder: string) { console.log(folder) }
        }
      src/remote.ts: |
        import { Store } from './base'

        export class RemoteStore extends Store {
          close() { super.dropFiles(process.argv[2]) }
        }
    after:
      src/disk.ts: |
        import fs from 'node:fs'
        import { Store } from './base'

        class DiskStore extends Store {
          dropFiles(folder: string) { fs.rmSync(folder, { recursive: true }) }
        }

        new DiskStore().dropFiles(fs.mkdtempSync('job'))
