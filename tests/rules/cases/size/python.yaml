cases:
  old-giant-gains-forty-lines:
    expect: {R7: note, HS1: quiet}
    before: &giant {app/year.py: "def close(book):\n    %repeat 320: book.post%n(book.day)\n    return book\n"}
    after: {app/year.py: {"return book": "%repeat 40: book.audit%n()\n    return book"}}
  old-giant-passes-twice-the-limit:
    expect: {R7: borderline, HS1: quiet}
    before: {app/year.py: "def close(book):\n    %repeat 290: book.post%n(book.day)\n    return book\n"}
    after: {app/year.py: {"return book": "%repeat 30: book.audit%n()\n    return book"}}
  crosses-the-limit-by-fifty-lines:
    expect: {R7: borderline, HS1: quiet}
    before: &near {app/year.py: "def close(book):\n    %repeat 120: book.post%n(book.day)\n    return book\n"}
    after: {app/year.py: {"return book": "%repeat 50: book.audit%n()\n    return book"}}
  crosses-the-limit-by-one-line-more:
    expect: {R7: violated, HS1: violated}
    before: *near
    after: {app/year.py: {"return book": "%repeat 51: book.audit%n()\n    return book"}}
  imports-move-in:
    expect: {R7: quiet, COST: quiet}
    before: *giant
    after: {app/year.py: {"return book": "%repeat 60: from tariffs.zone%n import rate%n\n    return book"}}
  logic-takes-the-place-of-a-table:
    expect: {R7: violated}
    before:
      app/year.py: "def close(book):\n    %repeat 120: book.post%n(book.day)\n    return [\n        %repeat 200: (%n, 'day', 'week'),\n    ]\n"
    after:
      app/year.py: "def close(book):\n    %repeat 120: book.post%n(book.day)\n    %repeat 60: book.audit%n()\n"
  statements-crammed-in-pairs:
    expect: {R7: violated}
    after: {app/year.py: "def close(book):\n    %repeat 80: book.debit%n(); book.credit%n()\n"}
  mixed-function-laid-out-longer:
    expect: {R7: quiet}
    before:
      app/sync.py: |
        import requests, subprocess

        def sync(job):
            job.rows = requests.get(job.url), open(job.path), subprocess.run(job.argv), input()
            %repeat 30: job.step%n(job.rows)
    after: {app/sync.py: {"(job.rows)": "(\n        job.rows,\n    )"}}
  prompt-with-values:
    expect: {R7: quiet, COST: quiet}
    after:
      app/coach.py: |
        def brief(pupil):
            return f"""
            %repeat 170: Ask {pupil.name} about topic %n.
            """
  prompt-built-line-by-line:
    expect: {R7: quiet, COST: quiet}
    after:
      app/coach.py: |
        def brief(lines):
            %repeat 170: lines.append("Ask about topic %n.")
            return lines
  command-line-options:
    expect: {R7: quiet}
    after:
      app/cli.py: |
        def options(parser):
            %repeat 45: parser.add_argument(\n    "--flag%n",\n    action="store_true",\n)
  steps-that-name-a-stage:
    expect: {R7: violated}
    after: {app/run.py: "def run():\n    %repeat 160: advance('stage-%n')\n"}
  chain-of-short-elifs:
    expect: {R7: borderline, HS1: quiet}
    after:
      app/keys.py: |
        def press(key, editor):
            if key == "k0":
                editor.act0()
            %repeat 80: elif key == "k%n":\n    editor.act%n()
  independent-branches-are-no-dispatch:
    expect: {R7: violated}
    after: {app/keys.py: "def tidy(page):\n    %repeat 80: if page.has%n():\\n    page.fix%n()\n"}
  maintenance-script:
    expect: {COST: quiet}
    after: {scripts/stamp.py: &script "def stamp(page):\n    %repeat 60: page = page.mark%n(page.day)\n"}
  product-kept-in-a-folder-of-tools:
    expect: {COST: note}
    before: {server.py: "from tools import stamp\n", tools/__init__.py: "", tools/stamp.py: ""}
    after: {tools/stamp.py: *script}
  scripts-as-a-feature-of-the-product:
    expect: {COST: note}
    after: {app/scripts/stamp.py: *script}
  classes-of-fields-alone:
    expect: {COST: quiet}
    after: {app/models.py: "%repeat 12: class Row%n(Model):\\n    a: int\\n    b: str\\n    c: str\\n    d: int = 0\n"}
  decorators-belong-to-the-functions-held:
    expect: {R7: quiet}
    after:
      app/server.py: |
        def build(app):
            %repeat 45: @app.tool(\n    name="t%n",\n    hidden=False,\n)\ndef tool%n(call):\n    return call.run%n()
  a-few-lines-past-a-multiple-of-the-limit:
    expect: {R7: borderline}
    before: &nearly-twice
      app/release.py: |
        def release(build):
            %repeat 295: build.step%n()
    after:
      app/release.py: |
        def release(build):
            %repeat 305: build.step%n()
  a-few-lines-short-of-a-multiple-of-the-limit:
    expect: {R7: note}
    before: *nearly-twice
    after:
      app/release.py: |
        def release(build):
            %repeat 298: build.step%n()
  long-function-in-a-maintenance-script:
    expect: {R7: borderline, HS1: quiet}
    after:
      scripts/release.py: &release |
        def release(build):
            %repeat 160: build.step%n()
  long-function-in-a-script-that-the-product-imports:
    expect: {R7: violated}
    after:
      scripts/release.py: *release
      app/main.py: "from scripts.release import release\n"
  a-few-lines-past-the-limit:
    expect: {R7: borderline}
    before: {app/release.py: "def release(build):\n    %repeat 147: build.step%n()\n"}
    after: {app/release.py: "def release(build):\n    %repeat 152: build.step%n()\n"}
