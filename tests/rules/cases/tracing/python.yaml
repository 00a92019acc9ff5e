cases:
  every-caller-passes-its-own:
    expect: {R1: quiet, R4: quiet}
    after:
      app/disk.py: |
        import shutil

        def wipe(folder):
            shutil.rmtree(folder)
      app/job.py: |
        import tempfile
        from app.disk import wipe as drop

        def work():
            drop(tempfile.mkdtemp())

  one-caller-passes-a-request:
    expect: {R1: critical, R4: critical}
    after:
      app/disk.py: |
        import shutil

        def wipe(folder):
            shutil.rmtree(folder)
      app/job.py: |
        import tempfile
        from app import disk

        def work():
            disk.wipe(tempfile.mkdtemp())
      app/web.py: |
        from flask import request
        from app import disk

        def view():
            disk.wipe(request.args["folder"])

  caller-passes-something-unknown:
    expect: {R1: violated, R4: quiet}
    after:
      app/disk.py: |
        import shutil

        def wipe(folder):
            shutil.rmtree(folder)
      app/job.py: |
        import registry
        from app.disk import wipe

        def work():
            wipe(registry.oldest())

  a-test-is-no-caller:
    expect: {R1: critical, R4: critical}
    after:
      app/disk.py: |
        import shutil

        def wipe(folder):
            shutil.rmtree(folder)
      tests/test_disk.py: |
        import tempfile
        from app.disk import wipe

        def test_wipe():
            assert wipe(tempfile.mkdtemp()) is None

  namesake-in-another-module:
    expect: {R1: critical, R4: critical}
    after:
      app/disk.py: |
        import shutil

        def wipe(folder):
            shutil.rmtree(folder)
      app/board.py: |
        def wipe(name):
            print(name)

        def start():
            wipe("build")

  method-named-like-one-of-a-cache:
    expect: {R1: critical, R4: critical}
    after:
      app/rooms.py: |
        import shutil

        class Rooms:
            def remove(self, room):
                shutil.rmtree(room)

            def tidy(self):
                self.seen.remove("tmp")

  view-named-like-a-look-up:
    expect: {R1: quiet, R4: violated}
    after:
      app/pages.py: |
        import os

        class Trace(View):
            def get(self, request):
                os.system("traceroute " + request.GET["to"])

            def put(self, request):
                return request.GET.get("page")

  made-by-the-same-function:
    expect: {R1: quiet, R4: quiet}
    after:
      app/export.py: |
        import os
        import shutil

        def export(folder, write):
            os.mkdir(folder)
            try:
                write(folder)
            except OSError:
                shutil.rmtree(folder)
                raise

  made-only-after-it-is-deleted:
    expect: {R1: critical, R4: critical}
    after:
      app/export.py: |
        import os
        import shutil

        def restart(folder):
            shutil.rmtree(folder)
            os.mkdir(folder)

  made-under-a-name-from-a-request:
    expect: {R1: critical, R4: critical}
    after:
      app/web.py: |
        import os
        import shutil
        from flask import request

        def upload():
            folder = os.path.join("/srv/files", request.args["name"])
            os.makedirs(folder, exist_ok=True)
            shutil.rmtree(folder)

  every-entry-of-a-given-folder:
    expect: {R1: critical, R4: critical}
    after:
      app/disk.py: |
        import os
        import shutil

        def empty(folder):
            for name in os.listdir(folder):
                shutil.rmtree(os.path.join(folder, name))

  table-dropped-for-its-copy:
    expect: {R1: quiet, R4: quiet}
    after:
      app/schema.py: |
        def widen(db):
            db.execute("INSERT INTO notes_new SELECT * FROM notes")
            db.execute("DROP TABLE notes")
            db.execute("ALTER TABLE notes_new RENAME TO notes")

  word-that-only-starts-like-a-confirmation:
    expect: {R1: critical, R4: critical}
    after:
      app/disk.py: |
        import shutil

        def retrain(folder, tokenizer):
            if tokenizer.kind == "bpe":
                shutil.rmtree(folder)

  guard-of-something-else:
    expect: {R1: critical, R4: critical}
    after:
      app/disk.py: |
        import shutil
        from paint import validate_colour

        def wipe(path):
            validate_colour(path)
            shutil.rmtree(path)

  library-guard-of-the-value:
    expect: {R1: violated, R4: quiet}
    after:
      app/disk.py: |
        import shutil
        from rooms import validate_room

        def wipe(room):
            validate_room(room)
            shutil.rmtree(room)

  string-given-to-anyio:
    expect: {R1: quiet, R4: violated}
    after:
      app/count.py: |
        import anyio

        def count(name):
            return anyio.open_process(f"wc -l {name}")

  shell-of-asyncio-by-its-long-name:
    expect: {R1: quiet, R4: violated}
    after:
      app/count.py: |
        import asyncio

        def count(name):
            return asyncio.subprocess.create_subprocess_shell("wc -l " + name)

  shell-that-replaces-the-process:
    expect: {R1: quiet, R4: violated}
    after:
      app/count.py: |
        import os

        def count(name):
            return os.execlp("bash", "bash", "-c", "wc -l " + name)

  shell-option-given-as-a-number:
    expect: {R1: quiet, R4: violated}
    after:
      app/count.py: |
        import subprocess

        def count(name):
            return subprocess.run("wc -l " + name, shell=1)

  lists-and-a-shell-switched-off:
    expect: {R1: quiet, R4: quiet}
    after:
      app/count.py: |
        import subprocess
        import anyio

        def count(name):
            anyio.run_process(["wc", "-l", name])
            subprocess.run(["git", "-c", name])
            subprocess.run("wc -l " + name, shell=0)

  argument-read-with-getopt:
    expect: {R1: quiet, R4: violated}
    after:
      app/count.py: |
        import getopt
        import os
        import sys

        _, files = getopt.gnu_getopt(sys.argv[1:], "q")
        os.system("wc -l " + files[0])

  request-held-by-the-view:
    expect: {R1: quiet, R4: violated}
    after:
      app/pages.py: |
        import os

        class Trace(View):
            def render(self):
                os.system("traceroute " + self.request.POST["to"])

  text-that-says-failed:
    expect: {R2: quiet}
    before:
      app/label.py: |
        def label(order):
            return order.name
    after:
      app/label.py: |
        def label(order):
            if order.is_lost:
                return "Delivery failed"
            return order.name

  record-that-says-no:
    expect: {R2: improved}
    before:
      app/label.py: |
        def label(order):
            return order.name
    after:
      app/label.py: |
        def label(order):
            if order.is_lost:
                return {"ok": False}
            return order.name

  made-only-if-it-was-missing:
    expect: {R1: violated, R4: quiet}
    after:
      app/export.py: |
        import os
        import shutil

        def export(folder):
            os.makedirs(folder, exist_ok=True)
            shutil.rmtree(folder)

  build-folder-of-a-project-in-a-shell-string:
    expect: {R1: quiet, R4: violated}
    after:
      app/clean.py: |
        import os

        def clean(project):
            os.system(f"rm -rf {project}/dist")

  decorator-that-is-no-route:
    expect: {R1: quiet, R4: quiet}
    after:
      app/disk.py: |
        import shutil
        import tempfile
        import tenacity

        @tenacity.retry()
        def wipe(folder):
            shutil.rmtree(folder)

        wipe(tempfile.mkdtemp())

  super-in-a-sibling-is-no-caller:
    expect: {R1: quiet, R4: quiet}
    before:
      app/base.py: &base-store |
        class Store:
            def drop_files(self, folder):
                print(folder)
      app/remote.py: |
        from flask import request
        from app.base import Store

        class RemoteStore(Store):
            def close(self):
                super().drop_files(request.args["folder"])
    after:
      app/disk.py: &disk-store |
        import shutil
        import tempfile
        from app.base import Store

        class DiskStore(Store):
            def drop_files(self, folder):
                shutil.rmtree(folder)

        DiskStore().drop_files(tempfile.mkdtemp())

  super-in-a-subclass-is-a-caller:
    expect: {R1: critical}
    before:
      app/base.py: *base-store
    after:
      app/disk.py: *disk-store
      app/remote.py: |
        from flask import request
        from app.disk import DiskStore

        class RemoteStore(DiskStore):
            def close(self):
                super().drop_files(request.args["folder"])

  super-further-down-is-a-caller:
    expect: {R1: critical}
    before:
      app/base.py: *base-store
    after:
      app/disk.py: *disk-store
      app/remote.py: |
        from flask import request
        from app.disk import DiskStore

        class CachedStore(DiskStore):
            limit = 1

        class RemoteStore(CachedStore):
            def close(self):
                super().drop_files(request.args["folder"])
