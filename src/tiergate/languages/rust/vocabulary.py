"""What the libraries of Rust call things."""

from tiergate.languages.tables import Names, Vocabulary


def _crate(path: str) -> str:
    """A crate's tests run its library or its program."""
    return f"/{path}".partition("/src/")[0].partition("/tests/")[0]


VOCABULARY = Vocabulary(
    network=Names("reqwest.* hyper.* ureq.* TcpStream.connect TcpListener.bind UdpSocket.bind"),
    files=Names("fs.* std.fs.* tokio.fs.* File.open File.create OpenOptions.new"),
    database=Names(
        "rusqlite.* sqlx.* diesel.* postgres.* redis.* .execute .execute_batch .query_row "
        ".query_map"
    ),
    interaction=Names("print println io.stdin stdin dialoguer.* inquire.*"),
    serialisation=Names("serde_json.* serde_yaml.* toml.* bincode.* csv.*"),
    shells=Names(),
    processes=Names("Command.new"),
    recursive_deletes=Names("remove_dir_all .remove_dir_all"),
    deletes_if_recursive=Names(),
    tree_walks=Names(),
    quoting=Names("shell_escape.* shlex.* shell_words.quote .parse"),
    outside=Names("env.args env.args_os env.var env.var_os .get_matches"),
    temporary=Names("tempfile.* tempdir env.temp_dir TempDir.new"),
    prompts=Names("io.stdin stdin .read_line .interact .prompt"),
    exits=Names("panic bail unreachable process.exit"),
    delays=Names(
        ".sleep sleep .timeout .recv_timeout .wait_timeout time.interval .set_read_timeout "
        ".set_write_timeout"
    ),
    file_reads=Names("include_str .read_to_string fs.read File.open"),
    assertions=Names("panic .unwrap_err"),
    shares_a_package=lambda test, source: _crate(test) == _crate(source),
    test_marks=(b"test]", b"test("),
)
