"""What the libraries of JavaScript and TypeScript call things."""

from tiergate.languages.idioms import (
    Collections,
    Directive,
    Extent,
    Failures,
    Frameworks,
    Numbers,
    Suppressions,
    Words,
    verbs,
)
from tiergate.languages.tables import Names, Vocabulary

_RULES = r"(?:\s+(?P<rules>[\w@][\w@/-]*(?:\s*,\s*[\w@/-]+)*))?"
_SUPPRESSIONS = Suppressions(
    marks=Words("@ts- eslint oxlint- tslint: -ignore ignore"),
    directives=(
        Directive("the type checker", r"^[/*\s]+@ts-nocheck\b", Extent.FILE),
        Directive("the type checker", r"^[/*\s]+@ts-ignore\b"),
        Directive("the type checker", r"^[/*\s]+@ts-expect-error\b", is_assertion=True),
        Directive("the linter", rf"^/[/*]\s*(?:es|ox)lint-disable(?:-next)?-line\b{_RULES}"),
        Directive(
            "the linter",
            rf"^/[/*]\s*(?:eslint-|oxlint-|tslint:)disable(?![\w-]):?{_RULES}",
            Extent.ONWARDS,
            until=r"lint[-:]enable",
        ),
        Directive(
            "the linter", r"^/\*\s*eslint\s+(?P<rules>[\w@/-]+):\s*\"?(?:off|0)\b\"?", Extent.FILE
        ),
        Directive("the coverage tool", r"(?:istanbul|c8|v8)\s+ignore\s+(?P<rules>next|start|if)"),
        Directive("the linter", r"^/[/*]\s*biome-ignore\s+(?P<rules>[\w/]+)"),
        Directive(
            "the linter",
            rf"^/[/*]\s*(?:biome-ignore-all|deno-lint-ignore-file){_RULES}",
            Extent.FILE,
        ),
        Directive(
            "the coverage tool",
            r"^/[/*]\s*(?:istanbul|c8|v8)\s+ignore\s+file\b(?:.*@preserve)?",
            Extent.FILE,
        ),
    ),
    everything=Words("all lint"),
)

VOCABULARY = Vocabulary(
    network=Names(
        "fetch axios axios.* got got.* ky ky.* node-fetch undici.* http.request http.get "
        "https.request https.get net.connect XMLHttpRequest WebSocket"
    ),
    files=Names("fs.* Deno.readTextFile Deno.writeTextFile Bun.file Bun.write"),
    database=Names(
        "pg.* mysql.* mysql2.* sqlite3.* better-sqlite3.* mongodb.* mongoose.* redis.* "
        "ioredis.* knex.* @prisma/client.* .query .execute .prepare .insertOne .findOne "
        ".findMany"
    ),
    interaction=Names(
        "prompt confirm alert window.prompt window.confirm window.alert readline.* inquirer.* "
        "prompts .question stdout.write"
    ),
    serialisation=Names("JSON.stringify JSON.parse yaml.* js-yaml.* v8.serialize msgpack.*"),
    shells=Names("child_process.exec child_process.execSync shelljs.exec"),
    processes=Names(
        "child_process.spawn child_process.spawnSync child_process.execFile "
        "child_process.execFileSync child_process.fork execa execa.* cross-spawn Bun.spawn "
        "Bun.spawnSync Deno.Command zx.$ bun.$ node-pty.spawn"
    ),
    recursive_deletes=Names(
        "rimraf rimraf.* del del.* fs.remove fs.removeSync fs.emptyDir fs.emptyDirSync"
    ),
    deletes_if_recursive=Names(
        "fs.rm fs.rmdir fs.unlink .unlinkSync .rmSync .rmdirSync Deno.remove Deno.removeSync "
        "shelljs.rm"
    ),
    tree_walks=Names(),
    quoting=Names(
        "shell-quote.* shell-escape shescape.* Number parseInt parseFloat .escapeId "
        ".escapeIdentifier"
    ),
    outside=Names(
        "process.argv process.env Deno.args Deno.env Bun.argv Bun.env util.parseArgs .opts "
        "yargs.argv"
    ),
    temporary=Names(
        ".mkdtemp .mkdtempSync os.tmpdir tmp.* tempy.* Deno.makeTempDir Deno.makeTempDirSync"
    ),
    prompts=Names("prompt confirm prompts .confirm .prompt .question"),
    exits=Names("process.exit Deno.exit"),
    carrying=Names(
        ".realpath .realpathSync .dirname .readdir .readdirSync decodeURIComponent decodeURI "
        ".stringify .toLowerCase .toUpperCase .trimStart .trimEnd URL URLSearchParams minimist"
    ),
    formatting=Names("util.format"),
    matching=Names(".timingSafeEqual minimatch"),
    positions=Names(".indexOf"),
    probes=Names("Number.isInteger .lstat .lstatSync"),
    preconditions=Names("assert assert.ok assert.strict invariant tiny-invariant"),
    delays=Names(
        "setTimeout setInterval .setTimeout .setInterval AbortSignal.timeout .timeout .retry "
        ".delay Bun.sleep"
    ),
    failures=Failures(
        keywords=Words("catch"),
        callbacks=Words("catch"),
        placeholders=Words("resolve Promise"),
        refusable=Words(
            "focus blur play vibrate scrollTo scrollIntoView requestFullscreen exitFullscreen "
            "dispatchEvent showNotification showMessageBox localStorage sessionStorage clipboard"
        ),
    ),
    numbers=Numbers(
        seconds_per_tick=0.001,
        screen=Words(
            "getBoundingClientRect innerWidth innerHeight clientWidth clientHeight offsetWidth "
            "offsetHeight offsetTop offsetLeft scrollTop scrollLeft scrollWidth scrollHeight "
            "scrollX scrollY clientX clientY pageX pageY deltaX deltaY contentRect visualViewport "
            "focus blur scrollTo scrollIntoView classList style textContent innerText"
        ),
        character_codes=Words("charCodeAt codePointAt"),
        versions=Words("process.versions"),
        argument_lists=Words("arguments argv"),
    ),
    collections=Collections(
        verbs(
            measure=".length .size",
            invoke=".call .apply",
            look_up=".get .at .find",
            copy=".slice .values .entries .filter Array.from Object.values Object.entries "
            "Object.freeze structuredClone",
            append=".push .unshift .add",
            put=".set",
            evict=".delete .pop .shift .splice Reflect.deleteProperty",
            replace=".clear",
            update="Object.assign",
        ),
        closed_type=r"\benum NAME\b|\btype NAME =[\s|]*[\'\"]",
        makers=Words("Map Set Array Object"),
        limits=Words("WeakMap WeakSet"),
        callable_types=Words("=> Function"),
        clocks=Words("now Date hrtime"),
        constructors=Words("constructor"),
        whole_exports=Words("default exports"),
    ),
    patterns=Names("RegExp"),
    file_reads=Names(".readFile .readFileSync .readTextFile .readTextFileSync Bun.file"),
    functions_have_text=True,
    evaluations=Words(
        "eval Function runInNewContext runInContext transpile transform transformSync"
    ),
    subtest_blocks=Words("test step"),
    frameworks=Frameworks(
        skips=Words("xit xtest xspecify xdescribe xcontext pending"),
        skips_if=Words("skip skipIf ignore todo fixme fail fails failing"),
        runs_if=Words("runIf"),
        runners=Words("self this test it t"),
        set_ups=Words("before beforeEach beforeAll"),
        focuses=Words("only fit fdescribe"),
        broad_errors=Words("Error"),
        suppressors=Words("catch"),
        tolerances={"toBeCloseTo": 0.01, "closeTo": 0, "approximately": 0},
        counts_digits=Words("toBeCloseTo"),
    ),
    test_blocks=Words("it test specify fit xit xtest xspecify"),
    assertions=Names(
        "t.is t.not t.true t.false t.truthy t.like t.regex t.deepEqual t.throws t.throwsAsync "
        "t.snapshot t.ok t.equal t.same t.match .toBe .toEqual"
    ),
    module_aliases={
        "fs/promises": "fs",
        "fs.promises": "fs",
        "fs-extra": "fs",
        "graceful-fs": "fs",
        "timers/promises": "timers",
        "readline/promises": "readline",
    },
    suppressions=_SUPPRESSIONS,
)
