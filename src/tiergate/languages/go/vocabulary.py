"""What the libraries of Go call things."""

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

_SUPPRESSIONS = Suppressions(
    marks=Words("nolint nosec lint: revive:"),
    directives=(
        Directive(
            "the linter",
            r"//\s*nolint\b(?::\s*(?P<rules>[\w-]+(?:\s*,\s*[\w-]+)*))?",
            Extent.HEADER,
        ),
        Directive("staticcheck", r"^//\s*lint:file-ignore\s+(?P<rules>[\w,*]+)", Extent.FILE),
        Directive("revive", r"^//\s*revive:disable(?:-next)?-line(?::(?P<rules>[\w,-]+))?"),
        Directive(
            "revive",
            r"^//\s*revive:disable(?!-)(?::(?P<rules>[\w,-]+))?",
            Extent.ONWARDS,
            until="revive:enable",
        ),
        Directive("the security scanner", r"#nosec\b(?P<rules>(?:[ ,]+G\d+)*)"),
    ),
    everything=Words("all"),
)

VOCABULARY = Vocabulary(
    network=Names(
        "http.Get http.Post http.PostForm http.Head http.NewRequest http.NewRequestWithContext "
        "http.ListenAndServe net.Dial net.DialTimeout net.Listen grpc.Dial"
    ),
    files=Names(
        "os.Open os.OpenFile os.Create os.ReadFile os.WriteFile os.ReadDir os.Remove "
        "os.RemoveAll os.Rename os.Mkdir os.MkdirAll ioutil.ReadFile ioutil.WriteFile "
        "filepath.Walk filepath.WalkDir"
    ),
    database=Names(
        "sql.Open .Exec .ExecContext .QueryRow .QueryContext .QueryRowContext db.Query .BeginTx"
    ),
    interaction=Names(
        "fmt.Print fmt.Printf fmt.Println fmt.Scan fmt.Scanf fmt.Scanln term.ReadPassword"
    ),
    serialisation=Names(
        "json.Marshal json.MarshalIndent json.Unmarshal json.NewEncoder json.NewDecoder "
        "xml.Marshal xml.Unmarshal yaml.Marshal yaml.Unmarshal gob.NewEncoder csv.NewWriter "
        "csv.NewReader"
    ),
    shells=Names(),
    processes=Names("exec.Command exec.CommandContext exec.Cmd os.StartProcess syscall.Exec"),
    recursive_deletes=Names(".RemoveAll"),
    deletes_if_recursive=Names(),
    tree_walks=Names(),
    quoting=Names("shellescape.Quote shellquote.Join strconv.Itoa strconv.Atoi .QuoteIdentifier"),
    outside=Names("os.Args os.Getenv os.LookupEnv os.Stdin flag.*"),
    temporary=Names("os.MkdirTemp os.CreateTemp ioutil.TempFile .TempDir"),
    prompts=Names("fmt.Scan fmt.Scanf fmt.Scanln fmt.Fscanln .ReadString survey.AskOne"),
    exits=Names("panic os.Exit log.Fatal log.Fatalf log.Fatalln log.Panic log.Panicf"),
    carrying=Names(
        ".EvalSymlinks .ExpandEnv .FromSlash .ToSlash .TrimSpace .TrimPrefix .TrimSuffix "
        ".ReplaceAll .QueryUnescape .PathUnescape exec.LookPath"
    ),
    formatting=Names("fmt.Sprintf"),
    matching=Names("filepath.IsLocal .ConstantTimeCompare"),
    positions=Names("strings.Index"),
    probes=Names("os.Lstat os.IsNotExist"),
    preconditions=Names(),
    delays=Names(
        "time.Sleep time.After time.AfterFunc time.NewTimer time.NewTicker time.Tick "
        "context.WithTimeout net.DialTimeout"
    ),
    failures=Failures(recoveries=Words("recover"), blank_discards=True),
    numbers=Numbers(
        character_codes=Words("rune byte"),
        character_types=Words("rune byte"),
        argument_lists=Words("Args NArg NumIn NumOut"),
    ),
    collections=Collections(
        verbs(
            measure="len .Len",
            look_up=".Load",
            copy="maps.Clone slices.Clone",
            append="append .PushBack .PushFront",
            put=".Store",
            compute=".LoadOrStore",
            evict="delete .Delete .LoadAndDelete .CompareAndDelete .Remove maps.DeleteFunc "
            "slices.Delete slices.DeleteFunc",
            replace="clear .Clear",
            update=".Add atomic.AddInt64 atomic.AddUint64",
        ),
        closed_type=r"^\s+\w+\s+NAME = ",
        makers=Words("make list"),
        callable_types=Words("func Func"),
        clocks=Words("Now"),
        constructors=Words("init"),
    ),
    declarations=rb"(?m)^(?:func(?: *\(.*?\))?|var|const|type) +([\w, ]+)"
    rb"|^\t(?!(?:if|for|case|switch|return|var|const|go|defer) )(\w+(?:, \w+)*) [^:(\n=]*=",
    patterns=Names("regexp.MustCompile regexp.Compile regexp.MatchString"),
    file_reads=Names(".ReadFile os.Open"),
    evaluations=Words("ParseFile"),
    subtest_blocks=Words("Run"),
    frameworks=Frameworks(
        skips=Words(
            "Skip Skipf SkipNow XIt PIt XSpecify PSpecify XDescribe PDescribe XContext PContext"
        ),
        runs_if=Words("go:build"),
        runners=Words("t"),
        set_ups=Words("TestMain SetupTest SetupSuite BeforeEach"),
        focuses=Words("FIt FSpecify FDescribe FContext FWhen"),
        matcher_takers=Words("To ToNot NotTo Should ShouldNot"),
        helper_packages=Words("assert require"),
        tolerances={"InDelta": 0, "InDeltaf": 0, "InEpsilon": 0, "WithinDuration": 0},
    ),
    test_blocks=Words("It Specify FIt XIt PIt FSpecify XSpecify PSpecify"),
    assertions=Names(
        ".Error .Errorf .Fatal .Fatalf .Fail .FailNow .Equal .NoError .True .False require.*"
    ),
    test_siblings=("_test.go",),
    test_prefixes=("Test", "Fuzz"),
    shares_a_package=lambda test, source: dirname(test) == dirname(source),
    module_aliases={
        "github.com/stretchr/testify/assert": "assert",
        "github.com/stretchr/testify/require": "require",
        "os/exec": "exec",
        "net/http": "http",
        "path/filepath": "filepath",
        "io/ioutil": "ioutil",
        "database/sql": "sql",
        "encoding/json": "json",
        "encoding/xml": "xml",
        "encoding/gob": "gob",
        "encoding/csv": "csv",
    },
    suppressions=_SUPPRESSIONS,
)
