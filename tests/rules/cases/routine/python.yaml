cases:
  folder-of-an-own-id:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.py: |
        import os
        import shutil

        import settings


        def _forget(session_id):
            shutil.rmtree(os.path.join(settings.home(), "sessions", session_id))

  folder-of-any-name:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.py: |
        import os
        import shutil

        import settings


        def _forget(name):
            shutil.rmtree(os.path.join(settings.home(), "sessions", name))

  folder-of-an-id-from-a-request:
    expect: {R1: critical, R4: critical}
    after:
      app/work.py: |
        from flask import request
        import os
        import shutil

        import settings


        def forget():
            shutil.rmtree(os.path.join(settings.home(), "sessions", request.args["id"]))

  folder-located-by-an-id:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.py: |
        import os
        import shutil

        import settings


        def _forget(job_id):
            shutil.rmtree(settings.job_dir(job_id))

  folder-located-by-a-name:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.py: |
        import os
        import shutil

        import settings


        def _forget(name):
            shutil.rmtree(settings.job_dir(name))

  folder-that-the-module-makes:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.py: |
        import os
        import shutil

        import settings


        def prepare(workspace_dir):
            os.makedirs(workspace_dir)


        def _discard(workspace_dir):
            shutil.rmtree(workspace_dir)

  folder-that-only-shares-a-plain-name:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.py: |
        import os
        import shutil

        import settings


        def prepare(path):
            os.makedirs(path)


        def _discard(path):
            shutil.rmtree(path)

  untraced-folder-under-a-root:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.py: |
        import os
        import shutil

        import settings


        def _discard(folder):
            if not os.path.realpath(folder).startswith("/srv/jobs/"):
                raise ValueError(folder)
            shutil.rmtree(folder)

  shell-in-a-developer-script:
    expect: {R4: quiet}
    after:
      scripts/tag.py: |
        import os
        import sys

        os.system(f"git tag {sys.argv[1]}")

  shell-in-the-product:
    expect: {R4: violated}
    after:
      app/work.py: |
        import os
        import sys

        os.system(f"git tag {sys.argv[1]}")

  delete-of-an-argument-in-a-script:
    expect: {R1: critical, R4: critical}
    after:
      scripts/wipe.py: |
        import shutil
        import sys

        shutil.rmtree(sys.argv[1])

  step-for-a-schema-version:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.py: |
        def prepare(db, version):
            if version < 4:
                db.execute("DELETE FROM search_index")

  step-for-a-row-count:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.py: |
        def prepare(db, rows):
            if rows < 4:
                db.execute("DELETE FROM search_index")

  table-copied-and-dropped:
    expect: {R1: quiet, R4: quiet}
    after:
      app/work.py: |
        def prepare(db):
            db.execute("INSERT INTO people SELECT * FROM users")
            db.execute("DROP TABLE users")

  table-dropped-and-made-empty:
    expect: {R1: violated, R4: quiet}
    after:
      app/work.py: |
        def prepare(db):
            db.execute("DROP TABLE users")
            db.execute("CREATE TABLE users (name TEXT)")

  request-to-a-long-indirect-deleter:
    expect: {R1: critical, R4: critical}
    before:
      app/disk.py: |
        import shutil


        def _remove(folder):
            shutil.rmtree(folder)


        def discard(folder):
            %repeat 30: print(%n)
            _remove(folder)
    after:
      app/work.py: |
        from flask import request

        from app.disk import discard


        def close():
            discard(request.args["folder"])

  request-to-an-indirect-deleter-that-checks:
    expect: {R4: quiet}
    before:
      app/disk.py: |
        import shutil


        def _remove(folder):
            if folder not in {"a", "b"}:
                raise ValueError(folder)
            shutil.rmtree(folder)


        def discard(folder):
            %repeat 30: print(%n)
            _remove(folder)
    after:
      app/work.py: |
        from flask import request

        from app.disk import discard


        def close():
            discard(request.args["folder"])

  cache-by-a-clamped-number:
    expect: {R3: quiet}
    after:
      app/work.py: |
        import fonts

        _cache = {}


        def _font(size):
            if size not in _cache:
                _cache[size] = fonts.load(size)
            return _cache[size]


        def label(width):
            return _font(max(10, min(20, width // 100)))

  cache-by-a-number-with-one-limit:
    expect: {R3: violated}
    after:
      app/work.py: |
        import fonts

        _cache = {}


        def _font(size):
            if size not in _cache:
                _cache[size] = fonts.load(size)
            return _cache[size]


        def label(width):
            return _font(max(10, width // 100))

  cache-by-attribute-name:
    expect: {R3: quiet}
    after:
      app/work.py: |
        import models

        _cache = {}


        def __getattr__(name):
            if name not in _cache:
                _cache[name] = models.load(name)
            return _cache[name]

  cache-by-any-name:
    expect: {R3: violated}
    after:
      app/work.py: |
        import models

        _cache = {}


        def model(name):
            if name not in _cache:
                _cache[name] = models.load(name)
            return _cache[name]

  cache-by-a-setting:
    expect: {R3: quiet}
    after:
      app/work.py: |
        import os

        _cache = {}


        def _key(path):
            if path not in _cache:
                _cache[path] = open(path).read()
            return _cache[path]


        def sign(text):
            return _key(os.environ["KEY_FILE"])

  cache-by-an-argument:
    expect: {R3: violated}
    after:
      app/work.py: |
        import os

        _cache = {}


        def _key(path):
            if path not in _cache:
                _cache[path] = open(path).read()
            return _cache[path]


        def sign(text):
            return _key(text)

  helper-that-deletes-the-picked-files-of-a-walk:
    expect: {R1: quiet}
    after:
      app/work.py: |
        from pathlib import Path


        def _remove(file: Path):
            file.unlink()


        def purge(folder, pattern):
            for file in Path(folder).rglob(pattern):
                _remove(file)

  helper-that-deletes-every-file-of-a-walk:
    expect: {R1: critical}
    after:
      app/work.py: |
        from pathlib import Path


        def _remove(file: Path):
            file.unlink()


        def purge(folder):
            for file in Path(folder).rglob("*"):
                _remove(file)

  table-emptied-and-filled-again:
    expect: {R1: quiet}
    after:
      app/work.py: |
        def _fill(db, names):
            db.executemany("INSERT INTO labels VALUES (?)", names)


        def replace(db, names):
            db.execute("DELETE FROM labels")
            _fill(db, names)

  table-emptied-and-another-filled:
    expect: {R1: violated}
    after:
      app/work.py: |
        def replace(db, names):
            db.execute("DELETE FROM labels")
            db.executemany("INSERT INTO labels_log VALUES (?)", names)

  table-made-only-to-be-dropped:
    expect: {R1: quiet}
    after:
      app/work.py: |
        def can_search(db):
            db.execute("CREATE VIRTUAL TABLE trial USING fts5(words)")
            db.execute("DROP TABLE trial")

  step-that-reads-the-table-of-versions:
    expect: {R1: quiet}
    after:
      app/work.py: |
        def prepare(db):
            if not db.execute("SELECT 1 FROM schema_migrations WHERE step = 4").fetchone():
                db.execute("DELETE FROM search_index")

  folder-that-another-module-makes:
    expect: {R1: quiet}
    before:
      app/start.py: |
        import os


        def start(job):
            os.makedirs(job.capture_dir)
    after:
      app/work.py: |
        import shutil


        def _discard(job):
            shutil.rmtree(job.capture_dir)

  folder-of-a-plain-name-that-another-module-makes:
    expect: {R1: violated}
    before:
      app/start.py: |
        import os


        def start(job):
            os.makedirs(job.dir_path)
    after:
      app/work.py: |
        import shutil


        def _discard(job):
            shutil.rmtree(job.dir_path)

  untraced-folder-removed-after-a-failure:
    expect: {R1: quiet}
    after:
      app/work.py: |
        import shutil

        import backups


        def back_up():
            folder = backups.reserve()
            try:
                backups.write(folder)
            except OSError:
                shutil.rmtree(folder)
                raise

  requested-folder-removed-after-a-failure:
    expect: {R1: critical}
    after:
      app/work.py: |
        import shutil

        import backups
        from flask import request


        def back_up():
            folder = request.args["folder"]
            try:
                backups.write(folder)
            except OSError:
                shutil.rmtree(folder)
                raise

  walk-that-spares-the-wanted-files:
    expect: {R1: quiet}
    after:
      app/work.py: |
        def prune(site, wanted):
            for file in set(site.rglob("*")) - wanted:
                file.unlink()

  program-that-the-environment-names:
    expect: {R4: quiet}
    after:
      app/work.py: |
        import os


        def show():
            os.system(f"{os.environ['PAGER']} {os.environ['HOME']}/notes.txt")

  argument-that-the-environment-gives:
    expect: {R4: violated}
    after:
      app/work.py: |
        import os


        def show():
            os.system(f"{os.environ['PAGER']} {os.environ['TOPIC']}")

  program-that-a-request-names:
    expect: {R4: violated}
    after:
      app/work.py: |
        import os

        from flask import request


        def show():
            os.system(f"{request.args['pager']} notes.txt")

  shell-value-that-a-library-gives-the-caller:
    expect: {R4: quiet}
    after:
      app/work.py: |
        import os

        import daemon


        def _stop(process):
            os.system(f"kill {process}")


        def shut_down():
            _stop(daemon.current())

  table-emptied-only-by-a-migration:
    expect: {R1: quiet}
    after:
      app/work.py: |
        def empty_logs(db):
            db.execute("DELETE FROM logs")


        def migrate_logs_to_files(db):
            empty_logs(db)

  table-emptied-by-a-migration-and-at-start:
    expect: {R1: violated}
    after:
      app/work.py: |
        def empty_logs(db):
            db.execute("DELETE FROM logs")


        def migrate_logs_to_files(db):
            empty_logs(db)


        def start(db):
            empty_logs(db)
