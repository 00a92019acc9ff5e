"""What the libraries of Python call things."""

from tiergate.languages.tables import Names, Vocabulary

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
        "asyncio.create_subprocess_shell .exec_command"
    ),
    processes=Names(
        "subprocess.run subprocess.call subprocess.check_call subprocess.check_output "
        "subprocess.Popen asyncio.create_subprocess_exec os.execv os.execvp os.spawnv "
        "pexpect.spawn"
    ),
    recursive_deletes=Names("shutil.rmtree .rmtree dir_util.remove_tree"),
    deletes_if_recursive=Names("os.remove os.unlink .unlink .rmdir .rm"),
    tree_walks=Names("os.walk .rglob"),
    quoting=Names("shlex.quote shlex.join pipes.quote int float len"),
    outside=Names(
        "sys.argv sys.stdin os.environ os.getenv flask.request quart.request bottle.request "
        "input .parse_args .parse_known_args"
    ),
    temporary=Names("tempfile.* .mkdtemp .mktemp"),
    prompts=Names(
        "input getpass.getpass .confirm .prompt .ask .askyesno .askokcancel "
        "click.confirmation_option"
    ),
    exits=Names("sys.exit exit quit os._exit flask.abort abort parser.error"),
    delays=Names(
        "time.sleep .sleep .settimeout .setdefaulttimeout asyncio.wait_for asyncio.timeout "
        "threading.Timer signal.alarm .call_later .wait .Timeout .Retry .stop_after_attempt "
        ".wait_fixed anyio.fail_after anyio.move_on_after"
    ),
    file_reads=Names("open .open .read_text .read_bytes linecache.getlines"),
    source_reads=Names("inspect.getsource inspect.getsourcelines"),
    source_locations=Names("inspect.getfile inspect.getsourcefile"),
    assertions=Names("pytest.raises pytest.warns pytest.fail pytest.deprecated_call .fail"),
    test_prefixes=("test",),
)
