"""What the libraries of Java call things."""

from posixpath import dirname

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


def _package(path: str) -> str:
    return dirname(path).rpartition("/java/")[2]


_SUPPRESSIONS = Suppressions(
    marks=Words("Suppress NOPMD NOSONAR CHECKSTYLE noinspection"),
    directives=(
        Directive(
            "the linter",
            r"^@(?:[\w.]+\.)?Suppress(?:FB)?Warnings\b(?:\s*\(\s*(?:value\s*=)?[\s{]*"
            r"(?P<rules>(?:\"[^\"]*\"[\s,]*)*))?",
            annotation="annotation marker_annotation",
        ),
        Directive("the linter", r"^/[/*]\s*(?:NOPMD|NOSONAR)\b"),
        Directive("the linter", r"^//\s*noinspection\s+(?P<rules>[\w,]+)"),
        Directive(
            "checkstyle",
            r"CHECKSTYLE[:. ]\s*OFF\b(?::\s*(?P<rules>[\w|]+))?",
            Extent.ONWARDS,
            until=r"CHECKSTYLE[:. ]\s*ON",
        ),
    ),
    everything=Words("all ALL PMD checkstyle checkstyle:all"),
)

VOCABULARY = Vocabulary(
    network=Names(
        "java.net.http.* HttpClient.* okhttp3.* Socket net.Socket .openConnection .openStream"
    ),
    files=Names(
        "Files.* java.nio.file.Files.* FileInputStream FileOutputStream FileReader FileWriter "
        "io.FileInputStream io.FileOutputStream io.FileReader io.FileWriter"
    ),
    database=Names(
        "DriverManager.getConnection .prepareStatement .createStatement .executeQuery "
        ".executeUpdate .createQuery"
    ),
    interaction=Names(
        "out.print out.println out.printf System.console Scanner util.Scanner "
        ".showMessageDialog .showConfirmDialog"
    ),
    serialisation=Names(
        ".toJson .fromJson .writeValue .writeValueAsString .readValue .writeObject .readObject"
    ),
    shells=Names(),
    processes=Names("ProcessBuilder lang.ProcessBuilder getRuntime.exec .exec .command"),
    recursive_deletes=Names(
        ".deleteDirectory .deleteRecursively .deleteDirectoryContents .cleanDirectory "
        "FileUtils.forceDelete FileUtils.deleteQuietly"
    ),
    deletes_if_recursive=Names(".delete .deleteIfExists"),
    tree_walks=Names("Files.walk Files.walkFileTree"),
    quoting=Names("Integer.parseInt Long.parseLong .escapeXSI .enquoteIdentifier"),
    outside=Names("System.getenv System.getProperty System.in"),
    temporary=Names(
        ".createTempDirectory .createTempFile .createTempDir System.getProperty:java.io.tmpdir"
    ),
    prompts=Names(".readLine .nextLine .showConfirmDialog"),
    exits=Names("System.exit"),
    carrying=Names(
        ".toLowerCase .toUpperCase .getCanonicalFile .getCanonicalPath .toUri StringBuilder"
    ),
    formatting=Names(".format .formatted"),
    matching=Names(),
    positions=Names(".indexOf"),
    probes=Names(".requireNonNull requireNonNull checkNotNull .checkNotNull .hasText .hasLength"),
    preconditions=Names("checkArgument checkState .checkArgument .checkState .isTrue"),
    delays=Names(
        ".sleep .wait .await .awaitTermination .setSoTimeout .setConnectTimeout .setReadTimeout "
        ".connectTimeout .timeout .orTimeout .schedule .scheduleAtFixedRate .tryLock "
        ".tryAcquire"
    ),
    numbers=Numbers(
        seconds_per_tick=0.001,
        character_codes=Words("charAt codePointAt"),
        character_types=Words("char byte Character"),
        time_units=Words("TimeUnit"),
        argument_lists=Words("getParameterCount getParameterTypes"),
    ),
    collections=Collections(
        verbs(
            measure=".size",
            look_up=".get .getOrDefault",
            copy=".values .stream ArrayList HashMap List.copyOf Map.copyOf "
            "Collections.unmodifiableList Collections.unmodifiableMap",
            append=".add .addFirst .addLast .addAll .offer .push",
            put=".put .putIfAbsent",
            compute=".computeIfAbsent",
            evict=".remove .removeIf .removeFirst .removeLast .removeAll .retainAll .poll "
            ".pollFirst .pollLast .pollFirstEntry .pop .take .drainTo .subList .iterator",
            replace=".clear",
            update=".putAll .merge .compute .set .increment .incrementAndGet .addAndGet",
        ),
        closed_type=r"\benum NAME\b",
        makers=Words(
            "HashMap LinkedHashMap TreeMap IdentityHashMap ConcurrentHashMap "
            "ConcurrentSkipListMap Hashtable HashSet LinkedHashSet TreeSet newKeySet ArrayList "
            "LinkedList ArrayDeque Vector CopyOnWriteArrayList ConcurrentLinkedQueue "
            "ConcurrentLinkedDeque"
        ),
        limits=Words("WeakHashMap removeEldestEntry maximumSize"),
        callable_types=Words("Runnable Callable Consumer Function Supplier Predicate"),
        clocks=Words("now currentTimeMillis nanoTime Date"),
        getters=("get", "is"),
    ),
    patterns=Names("Pattern.compile Pattern.matches"),
    file_reads=Names(
        ".readString .readAllBytes .readAllLines Files.lines .readFileToString "
        ".newBufferedReader FileReader io.FileReader FileInputStream io.FileInputStream"
    ),
    assertions=Names("fail .fail"),
    failures=Failures(
        keywords=Words("catch"), callbacks=Words("exceptionally"), destructors=Words("finalize")
    ),
    frameworks=Frameworks(
        skips=Words("Disabled Ignore abort SkipException TestAbortedException"),
        skips_if=Words("assumeFalse"),
        runs_if=Words("assumeTrue enabled"),
        runners=Words("Assume Assumptions"),
        set_ups=Words("setUp setup Before BeforeClass BeforeEach BeforeAll BeforeMethod"),
        broad_errors=Words("Exception Throwable RuntimeException"),
        assertion_errors=Words("AssertionError AssertionFailedError Error Throwable"),
        matcher_takers=Words("assertThat"),
        tolerances={"isCloseTo": 0, "isWithin": 0, "closeTo": 0},
    ),
    test_prefixes=("test",),
    shares_a_package=lambda test, source: _package(test) == _package(source),
    failure_marks=("expected", "expectedExceptions"),
    test_marks=("Test", "TestFactory", "TestTemplate"),
    suppressions=_SUPPRESSIONS,
)
