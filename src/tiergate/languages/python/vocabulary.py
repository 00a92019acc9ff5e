"""What the libraries of Python call things."""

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

_CODES = r"[A-Z]+\d+(?:[,\s]+[A-Z]+\d+)*"
_SUPPRESSIONS = Suppressions(
    marks=Words("noqa NOQA ignore disable enable skip-file mypy: pyright: nosec nosemgrep"),
    directives=(
        Directive("the linter", rf"(?i)#\s*noqa\b(?::\s*(?P<rules>{_CODES}))?"),
        Directive(
            "the linter",
            rf"(?i)#\s*(?:ruff|flake8)\s*[:=]\s*noqa\b(?::\s*(?P<rules>{_CODES}))?",
            Extent.FILE,
        ),
        Directive(
            "the type checker",
            r"#\s*(?:type|pyright|ty):\s*ignore\b(?:\s*\[(?P<rules>[^]]*)\])?",
            Extent.HEADER,
            is_assertion=True,
        ),
        Directive(
            "mypy",
            r"#\s*mypy:\s*(?:ignore[-_]errors(?!\s*=\s*[Ff])(?:\s*=\s*\w+)?"
            r"|disable[-_]error[-_]code\s*=\s*(?P<rules>\"[^\"]*\"|[\w,-]+))",
            Extent.FILE,
        ),
        Directive(
            "pyright",
            r"#\s*pyright:\s*(?P<rules>basic|report\w+(?=\s*=\s*(?:false|none)))"
            r"(?:\s*=\s*\w+|,\s*\w+)*",
            Extent.FILE,
        ),
        Directive(
            "pylint",
            r"#\s*pylint:\s*(?:skip-file|disable(?:-next)?\s*=\s*(?P<rules>[\w-]+"
            r"(?:\s*,\s*[\w-]+)*))",
            Extent.ONWARDS,
            until=r"pylint:\s*enable|disable-next",
        ),
        Directive("the coverage tool", r"#\s*pragma:\s*(?P<rules>no ?cover|no ?branch)"),
        Directive("the security scanner", rf"#\s*nosec\b:?\s*(?P<rules>{_CODES})?"),
    ),
    everything=Words("all ALL"),
)

VOCABULARY = Vocabulary(
    network=Names(
        "requests.* httpx.* aiohttp.* urllib.request.* urllib3.* http.client.* socket.* "
        "smtplib.* boto3.* websockets.* grpc.*"
    ),
    files=Names(
        "open io.open shutil.* .read_text .write_text .read_bytes .write_bytes .unlink .mkdir "
        "os.remove os.rename os.replace os.makedirs os.listdir os.walk os.rmdir"
    ),
    database=Names(
        "sqlite3.* psycopg.* psycopg2.* pymysql.* asyncpg.* pymongo.* redis.* sqlalchemy.* "
        ".execute .executemany .executescript .fetchone .fetchall"
    ),
    interaction=Names(
        "input print getpass.* click.echo click.secho click.prompt click.confirm typer.echo "
        "typer.prompt typer.confirm questionary.* inquirer.*"
    ),
    serialisation=Names(
        "json.dumps json.dump json.loads json.load pickle.* yaml.* tomllib.* csv.* msgpack.*"
    ),
    shells=Names(
        "os.system os.popen subprocess.getoutput subprocess.getstatusoutput "
        ".create_subprocess_shell .subprocess_shell .exec_command os.popen2 os.popen3 os.popen4 "
        "commands.getoutput commands.getstatusoutput invoke.run"
    ),
    processes=Names(
        "subprocess.run subprocess.call subprocess.check_call subprocess.check_output "
        "subprocess.Popen .create_subprocess_exec .subprocess_exec os.execl os.execle os.execlp "
        "os.execlpe os.execv os.execve os.execvp os.execvpe os.spawnl os.spawnle os.spawnlp "
        "os.spawnlpe os.spawnv os.spawnve os.spawnvp os.spawnvpe os.posix_spawn os.posix_spawnp "
        "pty.spawn pexpect.spawn pexpect.run trio.run_process"
    ),
    shells_for_text=Names("anyio.run_process anyio.open_process"),
    recursive_deletes=Names("shutil.rmtree .rmtree dir_util.remove_tree"),
    deletes_if_recursive=Names("os.remove os.unlink .unlink .rmdir .rm"),
    tree_walks=Names("os.walk .rglob"),
    quoting=Names("shlex.quote shlex.join pipes.quote int float len"),
    outside=Names(
        "sys.argv sys.stdin os.environ os.getenv flask.request quart.request bottle.request "
        "input .parse_args .parse_known_args docopt.docopt self.request self.get_argument "
        "self.get_query_argument self.get_body_argument"
    ),
    temporary=Names("tempfile.* .mkdtemp .mktemp"),
    prompts=Names(
        "input getpass.getpass .confirm .prompt .ask .askyesno .askokcancel "
        "click.confirmation_option"
    ),
    exits=Names("sys.exit exit quit os._exit .abort abort ArgumentParser.error parser.error"),
    carrying=Names(
        ".joinpath .abspath .realpath .normpath .expanduser .expandvars .fspath .dirname .lstrip "
        ".rstrip .unquote .iglob .listdir .scandir .iterdir .dedent .loads .as_posix .casefold "
        "sorted reversed tuple enumerate next "
        ".rglob .urlparse .parse_qs getopt.getopt getopt.gnu_getopt shutil.which .getvalue "
        ".b64decode"
    ),
    formatting=Names(".format"),
    matching=Names(
        ".startswith .endswith .fullmatch .commonpath .commonprefix .samefile .fnmatch "
        ".compare_digest"
    ),
    positions=Names(".find .index"),
    probes=Names("isinstance hasattr callable type .isdir .isfile .islink .isabs .lexists .lstat"),
    preconditions=Names(),
    delays=Names(
        "time.sleep .sleep .settimeout .setdefaulttimeout asyncio.wait_for asyncio.timeout "
        "threading.Timer signal.alarm .call_later .wait .Timeout .Retry .stop_after_attempt "
        ".wait_fixed anyio.fail_after anyio.move_on_after"
    ),
    failures=Failures(
        keywords=Words("except"),
        suppressors=Words("suppress contextlib.suppress"),
        root_errors=Words("Exception BaseException"),
        destructors=Words("__del__"),
    ),
    numbers=Numbers(
        screen=Words("get_terminal_size getmaxyx"),
        character_codes=Words("ord"),
        versions=Words("sys.version_info"),
        argument_lists=Words("argv"),
        ranges=Words("range"),
    ),
    collections=Collections(
        verbs(
            measure="len",
            look_up=".get",
            copy=".copy .values .items list tuple dict sorted reversed deepcopy copy.copy "
            "copy.deepcopy asdict dataclasses.asdict MappingProxyType",
            append=".append .appendleft .add .extend .insert heapq.heappush heappush bisect.insort",
            compute=".setdefault",
            evict=".pop .popitem .popleft .remove .discard .difference_update .intersection_update "
            "heapq.heappop heappop heapq.heappushpop",
            replace=".clear",
            update=".update setattr",
        ),
        closed_type=r"^\s*class NAME\(.*(?:Enum|Flag)\)|^(?:type )?NAME\b.*= (?:\w+\.)?Literal\[",
        makers=Words("dict list set deque defaultdict OrderedDict Counter"),
        limits=Words("maxlen maxsize WeakValueDictionary WeakKeyDictionary WeakSet"),
        callable_types=Words("Callable type[ Type["),
        clocks=Words("time time_ns monotonic monotonic_ns perf_counter now utcnow"),
        constructors=Words("__init__ __post_init__ __new__ __init_subclass__"),
        endless_memoisers=Words("functools.cache"),
        sized_memoisers=Words("functools.lru_cache"),
    ),
    patterns=Names("re.compile re.search re.match re.fullmatch re.findall re.finditer re.sub"),
    file_reads=Names("open .open .read_text .read_bytes linecache.getlines"),
    source_reads=Names("inspect.getsource inspect.getsourcelines"),
    source_locations=Names("inspect.getfile inspect.getsourcefile"),
    evaluations=Words("exec eval compile ast.parse"),
    test_support=("conftest.py",),
    injects_fixtures=True,
    assertions=Names("pytest.raises pytest.warns pytest.fail pytest.deprecated_call .fail"),
    frameworks=Frameworks(
        skips=Words("skip skipTest SkipTest expectedFailure"),
        skips_if=Words("skipif skipIf xfail"),
        runs_if=Words("skipUnless __test__"),
        mark_variables=Words("pytestmark"),
        runners=Words("self pytest unittest"),
        set_ups=Words("setUp setUpClass asyncSetUp setup_method setup_class setup_module autouse"),
        finds_files_by_name=True,
        class_prefix="Test",
        broad_errors=Words("Exception BaseException"),
        assertion_errors=Words("AssertionError Exception BaseException"),
        suppressors=Words("suppress"),
        tolerances={
            "approx": 1e-06,
            "assertAlmostEqual": 1e-07,
            "isclose": 1e-09,
            "allclose": 1e-05,
            "assert_allclose": 1e-07,
        },
        counts_digits=Words("assertAlmostEqual"),
    ),
    test_prefixes=("test",),
    suppressions=_SUPPRESSIONS,
)
