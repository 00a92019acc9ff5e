"""What the libraries of PHP call things."""

from tiergate.languages.tables import Names, Vocabulary

VOCABULARY = Vocabulary(
    network=Names("curl_init curl_exec fsockopen stream_socket_client GuzzleHttp.* .sendRequest"),
    files=Names(
        "fopen fwrite fread file file_get_contents file_put_contents unlink mkdir rmdir rename "
        "copy scandir"
    ),
    database=Names("PDO mysqli mysqli_query pg_query .query .prepare .execute .fetchAll"),
    interaction=Names("echo readline printf .writeln .ask"),
    serialisation=Names(
        "json_encode json_decode serialize unserialize yaml_parse yaml_emit fputcsv"
    ),
    shells=Names("` exec shell_exec system passthru popen .fromShellCommandline"),
    processes=Names("proc_open pcntl_exec Process.Process"),
    recursive_deletes=Names(".deleteDirectory .cleanDirectory .removeDirectory Filesystem.remove"),
    deletes_if_recursive=Names("unlink rmdir"),
    tree_walks=Names("RecursiveDirectoryIterator"),
    quoting=Names("escapeshellarg escapeshellcmd intval .quote .quoteIdentifier"),
    outside=Names("_GET _POST _REQUEST _COOKIE _SERVER _ENV argv getenv getopt"),
    temporary=Names("sys_get_temp_dir tempnam tmpfile"),
    prompts=Names("readline fgets .confirm .ask"),
    exits=Names("exit die abort"),
    delays=Names("sleep usleep set_time_limit stream_set_timeout .setTimeout .timeout .retry"),
    file_reads=Names("file_get_contents file fopen"),
    source_locations=Names(".getFileName"),
    assertions=Names(".fail"),
    test_blocks=Names("it test"),
    one_string_means_shell=True,
    test_prefixes=("test",),
    test_marks=(b"Test]", b"@test"),
)
