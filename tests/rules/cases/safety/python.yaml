cases:
  helper-that-is-given-a-relative-path:
    expect: {R1: violated, R4: quiet}
    after:
      app/a.py: |
        import os, shutil
        def _leaves(relative):
            return relative.startswith("..")
        def wipe(path):
            if _leaves(os.path.relpath(path, "/srv/data")):
                raise ValueError("outside")
            shutil.rmtree(path)
  field-of-a-closed-type:
    expect: {R4: quiet}
    after:
      app/purge.py: |
        import shutil
        class Job(BaseModel):
            key: UUID
            size: int
        @app.post('/purge')
        def purge(job: Job):
            shutil.rmtree(f'/srv/{job.key}')

  field-of-an-open-type:
    expect: {R4: critical}
    after:
      app/purge.py: |
        import shutil
        class Job(BaseModel):
            key: str
            size: int
        @app.post('/purge')
        def purge(job: Job):
            shutil.rmtree(f'/srv/{job.key}')

  option-with-choices:
    expect: {R4: quiet}
    after:
      app/purge.py: |
        import argparse, shutil
        def main():
            parser = argparse.ArgumentParser()
            parser.add_argument('--log-kind', choices=KINDS)
            shutil.rmtree(ROOT / parser.parse_args().log_kind)

  option-without-choices:
    expect: {R4: critical}
    after:
      app/purge.py: |
        import argparse, shutil
        def main():
            parser = argparse.ArgumentParser()
            parser.add_argument('--log-kind', type=str)
            shutil.rmtree(ROOT / parser.parse_args().log_kind)

  converter-in-the-route:
    expect: {R4: quiet}
    after:
      app/purge.py: |
        import shutil
        @app.post('/purge/<int:number>')
        def purge(number):
            shutil.rmtree(f'/srv/{number}')

  prompt-in-the-caller:
    expect: {R1: quiet, R4: violated}
    after:
      app/work.py: |
        import argparse
        import shutil
        import sys


        def wipe(d):
            shutil.rmtree(d)


        def main():
            args = argparse.ArgumentParser().parse_args()
            if not args.yes and input("Sure? ") != "ok":
                sys.exit(1)
            wipe(args.dir)

  prompt-that-supplies-the-target:
    expect: {R1: critical, R4: critical}
    after:
      app/work.py: |
        import shutil


        def main():
            d = input("Folder: ").strip()
            if d == "":
                return
            shutil.rmtree(d)

  containment-that-raises:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.py: |
        import shutil
        from pathlib import Path

        ROOT = Path("/srv/ws")


        def wipe(n):
            t = (ROOT / n).resolve()
            try:
                t.relative_to(ROOT)
            except ValueError:
                raise PermissionError(n)
            shutil.rmtree(t)

  parameter-replaced-by-a-guard:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.py: |
        import shutil


        class W:
            def __init__(self, root):
                self.root = root

            def _in(self, n):
                p = (self.root / n).resolve()
                if not p.is_relative_to(self.root):
                    raise ValueError(n)
                return p

            def wipe(self, n):
                n = self._in(n)
                shutil.rmtree(n)

  name-typed-again:
    expect: {R1: quiet, R4: violated}
    after:
      app/work.py: |
        import shutil


        def wipe(d, confirm=None):
            if confirm != d:
                raise PermissionError()
            shutil.rmtree(d)

  switch-in-the-environment:
    expect: {R1: quiet, R4: violated}
    after:
      app/work.py: |
        import os
        import shutil


        def wipe(d):
            if os.environ.get("ALLOW_WIPE") != "1":
                raise SystemExit("no")
            shutil.rmtree(d)

  fixed-statement-confirmed-by-its-caller:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.py: |
        def _wipe(db):
            db.execute("DELETE FROM t")


        def reset(db, confirm):
            if confirm:
                _wipe(db)

  look-alikes:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.py: |
        import os
        import shlex
        import subprocess


        def go(xs, x, cur, log):
            xs.remove(x)
            cur.execute("DELETE FROM t WHERE id = %s", (x,))
            cur.execute("SELECT 'DROP TABLE x' FROM t")
            cur.execute("ALTER TABLE t DROP COLUMN c")
            log.warning("TRUNCATE %s", x)
            x.truncate(0)
            subprocess.run(["git", "reset", "--soft", x])
            subprocess.run(["git", "rm", "-r", "--cached", x])
            subprocess.run(["docker", "run", "--rm", x])
            subprocess.run(["rm", "-f", x])
            subprocess.run("ls " + " ".join(shlex.quote(a) for a in xs), shell=True)
            x = shlex.quote(x)
            os.system("ls %s" % x)

  drop-through-a-client-program:
    expect: {R1: critical, R4: critical}
    after:
      app/work.py: |
        import subprocess


        def go(t):
            subprocess.run(["psql", "-c", f"DROP DATABASE {t}"])

  forced-push-by-keyword:
    expect: {R1: critical, R4: critical}
    after:
      app/work.py: |
        def go(repo, b):
            repo.git.push("origin", b, force=True)

  guard-inverted-and-renamed:
    expect: {R1: quiet, R2: quiet, R4: quiet}
    before:
      app/work.py: |
        import subprocess


        def go(n):
            if n not in OK:
                raise ValueError(n)
            subprocess.run(["ls", n])
    after:
      app/work.py: |
        import subprocess


        def go(name):
            if name in OK:
                subprocess.run(["ls", name])
            else:
                raise ValueError(name)

  field-given-a-temporary-folder:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.py: |
        from pathlib import Path


        def go(d):
            for f in Path(d).rglob("*.pyc"):
                f.unlink()

  allowlist-in-a-comprehension:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.py: |
        import shutil
        from pathlib import Path

        ROOT = Path("/srv/ws")


        def wipe(names):
            for n in [n for n in names if n in OK]:
                shutil.rmtree(ROOT / n)

  allowlist-as-a-parameter:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.py: |
        import shutil


        def go(d, allowed):
            if d not in allowed:
                raise ValueError(d)
            shutil.rmtree(d)
  allowlist-as-a-subset:
    expect: {R1: violated, R4: quiet}
    after:
      shop/tidy.py: |
        import shutil

        KNOWN = {"carts", "quotes"}


        def tidy(names):
            if not set(names) <= KNOWN:
                raise ValueError("unknown folder")
            for name in names:
                shutil.rmtree(name)
