"""What the libraries of Ruby call things."""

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
    marks=Words("rubocop standard: typed: steep:"),
    directives=(
        Directive(
            "the linter",
            r"#\s*(?:rubocop|standard)\s*:\s*(?:disable|todo)\s+(?P<rules>[\w/]+"
            r"(?:\s*,\s*[\w/]+)*)",
            Extent.ONWARDS,
            until=r":\s*enable",
        ),
        Directive("the type checker", r"^#\s*typed:\s*ignore\b", Extent.FILE),
        Directive("the type checker", r"#\s*steep:ignore(?![:\w])\s*(?P<rules>[A-Z][\w, ]*)?"),
    ),
    everything=Words("all"),
)

VOCABULARY = Vocabulary(
    network=Names("Net.* Faraday.* HTTParty.* RestClient.* TCPSocket.* URI.open"),
    files=Names(
        "File.open File.read File.write File.readlines File.foreach File.delete File.rename "
        "FileUtils.* Dir.glob Dir.mkdir IO.read IO.write"
    ),
    database=Names(
        "PG.* SQLite3.* Mysql2.* Redis.* Sequel.* .execute .exec_query .exec_params .find_by_sql"
    ),
    interaction=Names("gets print puts STDIN.gets $stdin.gets"),
    serialisation=Names("JSON.* YAML.* Marshal.* CSV.* .to_json .to_yaml"),
    shells=Names("` %x"),
    processes=Names(
        "system exec spawn sh Kernel.system Kernel.exec Kernel.spawn Process.spawn PTY.spawn "
        "Open3.*"
    ),
    shells_for_text=Names("IO.popen"),
    recursive_deletes=Names(
        "rm_rf rm_r .rm_rf .rm_r .rmtree .remove_dir .remove_entry .remove_entry_secure"
    ),
    deletes_if_recursive=Names(),
    tree_walks=Names(),
    quoting=Names(
        "Shellwords.* .shellescape .shelljoin .to_i .to_f Integer .quote .quote_table_name"
    ),
    outside=Names("ARGV ENV params request cookies gets"),
    temporary=Names("Dir.mktmpdir Dir.tmpdir Tempfile.*"),
    prompts=Names("gets .gets yes? .yes? agree ask"),
    exits=Names("exit abort halt"),
    carrying=Names(
        ".realpath .cleanpath .dirname .chomp .downcase .gsub .sub .squish .freeze .to_s .dup "
        "Pathname"
    ),
    formatting=Names("format sprintf"),
    matching=Names(".fnmatch .fnmatch? .secure_compare"),
    positions=Names(".index"),
    probes=Names(),
    preconditions=Names(),
    delays=Names("sleep Kernel.sleep Timeout.timeout"),
    numbers=Numbers(
        character_codes=Words("ord getbyte"),
        argument_lists=Words("ARGV arity"),
        ranges=Words("times upto"),
    ),
    collections=Collections(
        verbs(
            measure=".size .length .count .bytesize",
            invoke=".call",
            look_up=".fetch .dig",
            copy=".dup .clone .values .last .to_h",
            append=".push .append .unshift .add .concat",
            put=".store",
            compute=".compute_if_absent .fetch_or_store",
            evict=".delete .delete_at .delete_if .pop .shift .reject! .select! .keep_if .slice!",
            replace=".clear .replace",
            update=".merge! .update",
        ),
        makers=Words("Hash Array Set Map"),
        limits=Words("WeakMap"),
        objects_per_request=True,
        callable_types=Words("Proc"),
        clocks=Words("now current clock_gettime"),
        constructors=Words("initialize"),
    ),
    patterns=Names("Regexp.new Regexp.compile"),
    file_reads=Names(
        "File.read File.readlines File.open File.foreach File.binread IO.read IO.readlines .read"
    ),
    source_locations=Names(".source_location"),
    evaluations=Words("eval instance_eval class_eval"),
    failures=Failures(
        keywords=Words("rescue"),
        suppressors=Words("suppress"),
        root_errors=Words("Exception StandardError"),
    ),
    frameworks=Frameworks(
        skips=Words(
            "skip omit pending xit xspecify xexample xscenario xdescribe xcontext xfeature"
        ),
        runs_if=Words("if"),
        runners=Words("self"),
        set_ups=Words("setup before"),
        focuses=Words("focus fit fspecify fexample fdescribe fcontext"),
        finds_files_by_name=True,
        broad_errors=Words("Exception StandardError"),
        assertion_errors=Words("Exception Assertion ExpectationNotMetError"),
        matcher_takers=Words("to not_to to_not should should_not"),
        tolerances={
            "be_within": 0,
            "assert_in_delta": 0.001,
            "assert_in_epsilon": 0.001,
            "must_be_close_to": 0.001,
            "must_be_within_delta": 0.001,
        },
    ),
    test_blocks=Words(
        "it its test specify scenario example should fit fspecify xit xspecify xexample xscenario"
    ),
    test_support=("spec_helper.rb", "test_helper.rb"),
    assertions=Names(
        "flunk .should .should_not .must_equal .must_include .must_match .must_raise "
        ".wont_equal .wont_include is_expected.to"
    ),
    one_string_means_shell=True,
    test_prefixes=("test",),
    suppressions=_SUPPRESSIONS,
)
