"""The English words in identifiers that break a tie when the code's structure does not decide.

Every such list is here. Before adding a word, ask which fact the analysis lacks: a word mends one
case and often breaks the next. The names of a language's libraries are in its vocabulary instead.
"""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name))


@lru_cache(4096)
def hints(name: str, stems: tuple[str, ...]) -> bool:
    """Say whether a word of the name starts with one of the stems."""
    return any(word.startswith(stems) for word in words_of(name))


def stems(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def says(name: str, wanted: frozenset[str]) -> bool:
    """Say whether a whole word of the name is one of those wanted."""
    return not wanted.isdisjoint(words_of(name))


def inflected(text: str) -> frozenset[str]:
    """Return the words in their regular forms: "approve" gives "approves" and "approval" too."""
    endings = ("", "e", "s", "es", "ed", "ing", "ion", "ions", "ation", "ment", "al", "ure")
    return frozenset(word.removesuffix("e") + end for word in text.split() for end in endings)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Calls that pass a value on.
# By the last word of a name. Each language's vocabulary has the names that are no plain words.
PASSES_VALUE_ON = word_set(
    "join resolve path pathname file dir str string text format abs absolute normalize clean rel "
    "relative relpath new of from get trim strip replace lower upper list set array split concat "
    "append glob walk entries values keys items decode parse clone copy"
)
LOOKS_UP = word_set("get Get fetch pop dig")
FINDS = word_set("get find fetch load lookup")
ITERATES = word_set("each map filter some every any all find reduce then match select")
LISTS_A_FOLDER = word_set("listdir scandir iterdir readdir list files glob walk children entries")
FILLS_ITS_ARGUMENT = word_set("decode unmarshal bind scan scanln var")
REPLACES_TEXT = word_set("replace gsub")
SPLITS_TEXT = word_set("split splitn slice partition")
# Collections and strings have methods of these names, so a class of ours with one proves nothing.
COMMON_METHODS = word_set(
    "get Get fetch has includes contains add append push join Join test match equals replace split"
)
# By the last word of a name.
KEEPS_TEXT = word_set("text dedent strip trim squish freeze split string str owned sql raw")
MAKES_A_LIST = word_set("list of")
JOINS_TEXT = word_set("join implode")
APPENDS = word_set("append extend push add")

READS_A_FOLDER = word_set("listdir scandir iterdir readdir listfiles children")
PICKS_ITEMS = word_set("filter find sort slice first last at reverse flatten next")
BUILDS_TEXT = word_set("builder buffer string io")
WRITES_TEXT = word_set("write WriteString push_str concat")
JOINS_A_PATH = word_set("join joinpath resolve path file get of new")

# Functions that are called from outside the program.
REGISTERS_A_HANDLER = word_set("action command handle handler route tool use")
REQUEST_DATA = word_set(
    "request body params param query get post cookie cookies headers form args json data files "
    "variable"
)
PROGRAM_INPUT = word_set("args argv flag opts getopt docopt matches parse stdin in input gets")
DECLARES_A_COMMAND = word_set("action command argument option")
ENVIRONMENT = word_set("env environ getenv property")
SYSTEM_VARIABLES = word_set("PATH HOME SHELL COMSPEC USER USERPROFILE APPDATA LOCALAPPDATA TMPDIR")
# Libraries have methods of these names too, so a call's name alone does not say whose it is.
COMMON_VERBS = word_set(
    "run exec execute call start stop close open clear clean reset remove delete destroy drop "
    "create update set put post write read load save send handle apply process new init main"
)
ROUTES = word_set("get post put patch delete all on once register subscribe method set add")
INJECTED = word_set("state extension depends")

# Commands, queries and their targets.
MAKES_A_FOLDER = word_set("mkdir mkdirs mkdirp makedirs mkpath")
MAKES = word_set("create ensure make")
FOLDERS = word_set("dir dirs directory directories folder")
ANY_PATH = FOLDERS | word_set("path root file base full abs absolute resolved target dest source")
IDS = word_set("id uuid pid hash digest")
ACCEPTS_EXISTING = word_set("all p mkdirp mkdirs mkpath ensure directories")
FILLS_A_FOLDER = word_set("clone copy copytree cp extract extractall unpack unzip")
RENAMES = word_set("rename replace move mv")
RUNS_A_QUERY = word_set(
    "execute executescript executemany exec query run raw prepare statement unprepared sql"
)
# Calls that only show, keep or search a text, whatever it says.
ONLY_HANDLES_TEXT = word_set(
    "log debug info warn warning error errorf exception trace fatal print println printf puts echo "
    "write send json emit append push add put starts startswith ends endswith includes include "
    "contains equals index test match search compile text prefix confirm prompt message"
)
QUERY_KEYS = word_set("sql text query")
RUNS_A_COMMAND = word_set("run call cmd command exec execute spawn shell sh system output")
ADDS_ARGUMENTS = word_set("arg args")
COMMAND_KEYS = word_set("args cmd command")
SCRATCH_FOLDERS = word_set(
    "tmp temp tmpdir tempdir temporary cache caches pycache scratch build builds "
    "stage staging partial ephemeral"
)
BUILD_FOLDERS = SCRATCH_FOLDERS | word_set(
    "dist out output target coverage htmlcov modules bin obj gen generated egg venv tox next site "
    "pkg lib esm cjs vendor bundle"
)

# Guards, confirmations and refusals.
ASKS_FOR_CONSENT = inflected("confirm unconfirm approve consent acknowledge")
CONFIRMS = ASKS_FOR_CONSENT | inflected("dry dryrun force simulate preview") | {"sure", "token"}
# A test that refuses in these words is about what is given or who asks, not about consent.
INPUT_IS_MISSING = inflected(
    "missing require empty unknown usage unauthorized unauthenticated login user session"
)
HALTS = inflected("abort cancel cancelled closed stopped err error")
NEVER_RETURNS = word_set("fatal fatalf die")
AGREES = word_set("y yes")
REDEEMS_A_TOKEN = word_set("delete pop remove verify")
DENIES = inflected(
    "deny denied denylist block blocklist blacklist forbid forbidden protect dangerous reserved "
    "banned"
)
MAKES_PATH_RELATIVE = word_set("relative relativize relpath rel")
GUARDS = inflected(
    "check valid validate validator assert ensure verify verified require guard safe safely secure "
    "sanitize sanitise allow allowlist permit permitted authorize authorise within inside confine "
    "restrict enforce"
)
# What a guard of a path or a command may say that it checks.
GUARDED = inflected(
    "path dir directory folder file filename name id identifier input arg argument param value "
    "target root under contain traversal command cmd shell url ref access permission policy "
    "relative match pattern one or"
)
NARROWS_A_FIELD = word_set("choice choices enum literal uuid cuid ulid regex alphanum number int")
MATCHES = word_set(
    "has includes include contains member in test match matches search starts start ends end "
    "prefix suffix equals equal eq index key cover"
)
PROBES = word_set(
    "is not to or sync exists exist dir directory file path symlink symbolic link regular stat "
    "len length size count empty blank nil null none present string str array access readable "
    "writable absolute abs a err error ok some"
)
QUANTIFIERS = word_set("any all some every find filter")
REFUSES = inflected(
    "err error errorf exception fail deny denied denial reject refuse invalid forbid forbidden "
    "block missing require unauthorized unauthorised illegal bad must cannot unknown unsupported "
    "lacks needs outside escapes"
)
NAMES_A_REFUSAL = inflected(
    "err error errorf exception fail deny denied denial reject refuse invalid forbidden block "
    "unauthorized"
)
ANSWERS_YES = inflected("ok success allow valid accept approve permitted pass safe authorize")
COLLECTS = word_set("push append add")
COMPARES_SETS = word_set("difference diff reject fetch")

# Collections, state and logging.
KEEPS_RESULTS = stems("cache memo histor")
REGISTRIES = stems("regist listen handler callback hook plugin subscri observ middleware route")
WARNS_ONCE = stems("warned")
REGISTERS = stems("regist subscri")
SETS_STATE = stems("set inc record add")
LOGGING_WORDS = word_set("log logger logging console slog")

# Numbers.
# Calls that give back about what they are given, by the last word of their name.
NUMERIC_CALLS = word_set(
    "abs min max round floor ceil pow float int duration secs millis seconds minutes hours days "
    "weeks milliseconds timedelta ago"
)
TIME_WORDS = word_set("sleep delay timeout retry retries backoff attempts wait debounce throttle")
# In the name of a call, these say what its number is, as a keyword would.
NAMES_A_LIMIT = word_set(
    "timeout settimeout deadline retry retries attempt attempts debounce throttle"
)
# A variable with only these words does not say what its timer is for.
ANY_TIMER = word_set("timer ticker interval id handle ref current new")
GIVES_UP = word_set("abort reject kill destroy")
SHOWS = word_set("print println printf fprintf fprintln eprintln puts echo secho toast")
STYLES = word_set("color colour style class icon emoji badge variant label chalk width height")
SECONDS_PER_UNIT = {
    **dict.fromkeys(stems("usleep micros microsecond microseconds"), 1e-6),
    **dict.fromkeys(stems("millis millisecond milliseconds"), 1e-3),
    **dict.fromkeys(stems("secs second seconds"), 1),
    **dict.fromkeys(stems("mins minute minutes"), 60),
    **dict.fromkeys(stems("hour hours"), 3600),
}
# Where the range of a quantity ends by definition, by the last word of its name.
NATURAL_BOUNDS = {
    **dict.fromkeys(stems("hour hours"), (12, 23, 24)),
    **dict.fromkeys(stems("minute minutes mins second seconds secs"), (59, 60)),
    **dict.fromkeys(stems("month months"), (11, 12, 13)),
    **dict.fromkeys(stems("weekday dow"), (4, 5, 6, 7)),
    **dict.fromkeys(stems("percent percentage pct progress"), (100,)),
    **dict.fromkeys(stems("lat latitude lon lng longitude angle degrees hue"), (90, 180, 360)),
    "day": (6, 7, 28, 29, 30, 31, 365, 366),
    "week": (52, 53),
    "year": (1970, 9999),
    "port": (1023, 1024),
}
INDEXING_METHODS = word_set(
    "get at charAt charCodeAt codePointAt substring substr slice subarray sublist subList"
)
STATUS_WORDS = word_set("status code statuscode")
CHARACTER_WORDS = word_set("char character ch chr c b code codepoint point cp rune byte")
VERSION_WORDS = word_set("version versions ver major minor sdk hexversion")
VERSION_SUFFIXES = word_set("id info int code number num")
LENGTH_WORDS = word_set("length len")
QUANTITY_WORDS = word_set(
    "ms millis seconds time latency elapsed duration age delay timeout count total sum amount "
    "price cost balance size bytes length width height weight score points tokens lines rows depth"
)

# Tests.
TEST_FILE_WORDS = word_set("test tests spec specs it case")
ASSERTS = stems("assert expect refute should verify must wont")
EXPECTS_A_FAILURE = stems("raise throw panic reject exception")
# Calls that ask whether a name is defined, or what it is; in lower case and with no underscores.
REFLECTS = word_set(
    "callable hasattr getattr isinstance issubclass type dir signature isfunction isclass ismethod "
    "iscoroutinefunction require iscallable functionexists methodexists classexists respondto "
    "defined methoddefined bea bekindof getmethod getdeclaredmethod forname typeof"
)
REQUESTS = word_set("get post put patch delete head request fetch visit goto uri")
NOT_A_TEST = stems("describe before after step extend use")
FAILS_A_TEST = word_set("fail flunk panic error errorf fatal fatalf failnow")
# The words in the name of an assertion or a matcher, by what it demands.
NEGATES = word_set("not no never refute wont ne isnt")
DEMANDS_EQUALITY = word_set(
    "equal equals equalf eq ne eql same exactly be is length size len count with times snapshot"
)
DEMANDS_A_PART = word_set(
    "contain contains containing include includes match matches in regex regexp start starts end "
    "ends greater less above below least most subset property key one positive negative operator"
)
DEMANDS_NOTHINGNESS = word_set("null nil none undefined empty zero")
DEMANDS_TRUTH = word_set("true false truthy falsy falsey ok")
DEMANDS_EXISTENCE = word_set("defined exist present some instance instanceof type kind a an")
TYPE_WORDS = word_set("array int float string bool numeric object callable")
MATCHES_ANYTHING = word_set("any anything")

# Packages.
COMMON_IN_PACKAGE_NAMES = word_set("com org github python")


# Hidden failures.
CLEANS_UP = word_set(
    "close kill dispose destroy cleanup abort cancel disconnect release stop terminate shutdown "
    "rollback unsubscribe unlink rm rmdir rmtree unlock"
)
CONVENIENCES = word_set("clipboard haptics")
TESTS_FOR_A_FILE = word_set("access stat exists")
DELETES = word_set("delete remove")
IGNORES_ON_PURPOSE = word_set("effort ignore ignored ignoring optional optionally fatal forget")
UNFINISHED = word_set("todo fixme stub placeholder")
DECLARES_ONLY = word_set("abstractmethod abstract overload protocol")
