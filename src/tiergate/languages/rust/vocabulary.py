"""What the libraries of Rust call things."""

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


def _crate(path: str) -> str:
    """A crate's tests run its library or its program."""
    return f"/{path}".partition("/src/")[0].partition("/tests/")[0]


_ALLOWS = r"(?:^#!?\[|,)\s*(?:allow|expect)\s*\((?P<rules>(?:\s*(?!reason\b)[\w:]+\s*,?)*)"
_SUPPRESSIONS = Suppressions(
    marks=Words("allow expect"),
    directives=(
        Directive("the linter", _ALLOWS, annotation="attribute_item"),
        Directive("the linter", _ALLOWS, Extent.FILE, annotation="inner_attribute_item"),
    ),
    everything=Words("warnings clippy::all"),
)

VOCABULARY = Vocabulary(
    network=Names("reqwest.* hyper.* ureq.* TcpStream.connect TcpListener.bind UdpSocket.bind"),
    files=Names("fs.* std.fs.* tokio.fs.* File.open File.create OpenOptions.new"),
    database=Names(
        "rusqlite.* sqlx.* diesel.* postgres.* redis.* .execute .execute_batch .query_row "
        ".query_map"
    ),
    interaction=Names("print println io.stdin stdin dialoguer.* inquire.*"),
    serialisation=Names("serde_json.* serde_yaml.* toml.* bincode.* csv.*"),
    shells=Names("Exec.shell"),
    processes=Names("Command.new"),
    recursive_deletes=Names("remove_dir_all .remove_dir_all"),
    deletes_if_recursive=Names(),
    tree_walks=Names(),
    quoting=Names("shell_escape.* shlex.* shell_words.quote .parse"),
    outside=Names("env.args env.args_os env.var env.var_os .get_matches Type.parse Type.from_args"),
    temporary=Names("tempfile.* tempdir env.temp_dir TempDir.new"),
    prompts=Names("io.stdin stdin .read_line .interact .prompt"),
    exits=Names("panic bail unreachable process.exit"),
    carrying=Names(
        ".canonicalize .unwrap .expect .unwrap_or .unwrap_or_default .unwrap_or_else .ok_or "
        ".ok_or_else .map_err .context .with_context .as_ref .as_deref .to_owned .into "
        ".into_inner .display .to_string_lossy .to_lowercase .to_path_buf PathBuf.from .collect "
        ".iter Some Ok"
    ),
    formatting=Names(),
    matching=Names(),
    positions=Names(),
    probes=Names(".metadata .symlink_metadata"),
    preconditions=Names("assert ensure"),
    delays=Names(
        ".sleep sleep .timeout .recv_timeout .wait_timeout time.interval .set_read_timeout "
        ".set_write_timeout"
    ),
    failures=Failures(
        discards=Words("ok unwrap_or unwrap_or_default"),
        blank_discards=True,
        placeholders=Words("Ok Some todo unimplemented"),
        destructors=Words("drop"),
    ),
    numbers=Numbers(
        character_codes=Words("as_bytes bytes"),
        character_types=Words("char u8"),
    ),
    collections=Collections(
        verbs(
            measure=".len",
            look_up=".get .get_mut .entry",
            view=".lock .unwrap .expect .write .read .borrow .borrow_mut .get_or_init .as_ref "
            ".as_mut .or_default .with .with_borrow .with_borrow_mut",
            copy=".clone .cloned .iter .values",
            append=".push .push_back .push_front .extend",
            put=".insert",
            compute=".or_insert .or_insert_with",
            evict=".remove .pop .pop_front .pop_back .pop_first .retain .truncate .drain "
            ".swap_remove .split_off mem.take",
            replace=".clear",
            update=".fetch_add .store .set",
        ),
        closed_type=r"\benum NAME \{[^({}]*\}",
        makers=Words(
            "HashMap BTreeMap HashSet BTreeSet Vec VecDeque DashMap OnceLock OnceCell default"
        ),
        limits=Words("LruCache"),
        callable_types=Words("Fn fn("),
        clocks=Words("now"),
        constructors=Words("new default"),
    ),
    patterns=Names("Regex.new"),
    file_reads=Names("include_str .read_to_string fs.read File.open"),
    assertions=Names("panic .unwrap_err"),
    shares_a_package=lambda test, source: _crate(test) == _crate(source),
    failure_marks=("should_panic",),
    frameworks=Frameworks(
        skips=Words("ignore"),
        runs_if=Words("cfg"),
        suppressors=Words("catch_unwind"),
        unwraps=Words("expect"),
        tolerances={"assert_relative_eq": 0, "assert_abs_diff_eq": 0, "assert_approx_eq": 1e-06},
    ),
    test_marks=("test",),
    suppressions=_SUPPRESSIONS,
)
