"""What the libraries of PHP call things."""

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

_SNIFFS = r"(?:[ \t]+(?P<rules>[A-Z][\w.]+(?:,\s*[\w.]+)*))?"
_SUPPRESSIONS = Suppressions(
    marks=Words("@phpstan- @psalm- phpcs: @codingStandards @SuppressWarnings @phan-"),
    directives=(
        Directive(
            "the type checker",
            r"@phpstan-ignore(?:-(?:next-)?line|[ \t]+(?P<rules>[\w.]+(?:,\s*[\w.]+)*))",
        ),
        Directive("the type checker", r"@psalm-suppress[ \t]+(?P<rules>\w+(?:,\s*\w+)*)"),
        Directive(
            "the type checker", r"@phan-file-suppress[ \t]+(?P<rules>\w+(?:,\s*\w+)*)", Extent.FILE
        ),
        Directive("the linter", r"phpcs:ignoreFile|@codingStandardsIgnoreFile", Extent.FILE),
        Directive("the linter", rf"phpcs:ignore\b{_SNIFFS}|@codingStandardsIgnoreLine"),
        Directive("the linter", rf"phpcs:disable\b{_SNIFFS}", Extent.ONWARDS, until="phpcs:enable"),
        Directive("the linter", r"@SuppressWarnings\(\"?(?P<rules>[\w.]+)\"?\)"),
    ),
    everything=Words("all PHPMD"),
)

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
    processes=Names("pcntl_exec Process.Process"),
    shells_for_text=Names("proc_open Facades.Process.run Facades.Process.start"),
    recursive_deletes=Names(".deleteDirectory .cleanDirectory .removeDirectory Filesystem.remove"),
    deletes_if_recursive=Names("unlink rmdir"),
    tree_walks=Names("RecursiveDirectoryIterator"),
    quoting=Names("escapeshellarg escapeshellcmd intval .quote .quoteIdentifier"),
    outside=Names("_GET _POST _REQUEST _COOKIE _SERVER _ENV _FILES argv getenv getopt request"),
    temporary=Names("sys_get_temp_dir tempnam tmpfile"),
    prompts=Names("readline fgets .confirm .ask"),
    exits=Names("exit die abort"),
    carrying=Names(
        "realpath dirname rtrim ltrim implode explode urldecode strtolower strval scandir "
        "RecursiveDirectoryIterator RecursiveIteratorIterator .getPathname"
    ),
    formatting=Names("sprintf"),
    matching=Names("strpos stripos strncmp fnmatch"),
    positions=Names("strpos stripos strncmp"),
    probes=Names("isset strlen gettype realpath"),
    preconditions=Names("assert abort_unless throw_unless"),
    delays=Names("sleep usleep set_time_limit stream_set_timeout .setTimeout .timeout .retry"),
    numbers=Numbers(
        character_codes=Words("ord mb_ord"),
        argument_lists=Words("argv argc func_num_args func_get_args"),
        ranges=Words("range"),
    ),
    collections=Collections(
        verbs(
            measure="count sizeof strlen mb_strlen",
            invoke="call_user_func call_user_func_array",
            copy="array_slice array_values",
            append="array_push array_unshift",
            evict="array_shift array_pop array_splice",
        ),
        closed_type=r"\benum NAME\b",
        makers=Words("ArrayObject SplObjectStorage"),
        limits=Words("WeakMap"),
        callable_types=Words("callable Closure"),
        clocks=Words("time microtime hrtime date now DateTime DateTimeImmutable"),
        constructors=Words("__construct"),
        assignment_copies=True,
        objects_per_request=True,
        getters=("get", "is"),
    ),
    patterns=Names("preg_match preg_match_all preg_replace"),
    file_reads=Names("file_get_contents file fopen"),
    source_locations=Names(".getFileName"),
    evaluations=Words("eval"),
    failures=Failures(keywords=Words("catch"), destructors=Words("__destruct")),
    frameworks=Frameworks(
        skips=Words("markTestSkipped markTestIncomplete todo"),
        skips_if=Words("skip fails"),
        runners=Words("self static"),
        set_ups=Words("setUp setUpBeforeClass beforeEach"),
        focuses=Words("only"),
        finds_files_by_name=True,
        broad_errors=Words("Exception Throwable"),
        assertion_errors=Words(
            "AssertionFailedError ExpectationFailedException Exception Throwable"
        ),
        tolerances={"assertEqualsWithDelta": 0, "toEqualWithDelta": 0},
    ),
    test_blocks=Words("it test"),
    assertions=Names(".fail"),
    test_prefixes=("test",),
    test_marks=("Test", "test", "testdox", "testWith"),
    suppressions=_SUPPRESSIONS,
)
