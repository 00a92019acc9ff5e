"""The code that is planted, in each language. `{{name}}` is filled in."""

import re
from typing import NamedTuple


class Snippet(NamedTuple):
    code: str
    needs: str = ""  # an import, for the top of the file


class Snippets(NamedTuple):
    statement: str  # harmless, and distinct for each label
    thresholds: tuple[Snippet, ...]  # statements
    deletes: tuple[Snippet, ...]  # functions
    test_path: str
    tests: tuple[str, ...]
    imports: Snippet  # an import that is used when the module loads
    new_module: str  # the start of a file
    deletes_are_methods: bool = False


def fill(template: str, **values: object) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda match: str(values[match[1]]), template)


_PYTHON = Snippets(
    statement='advance_stage("{{label}}")',
    thresholds=(
        Snippet("if pending_jobs() > {{number}}:\n    shed_load()"),
        Snippet("time.sleep({{number}})", "import time"),
    ),
    deletes=(
        Snippet("def purge(directory):\n    shutil.rmtree(directory)", "import shutil"),
        Snippet(
            "def purge(root, name):\n    target = root / name\n    remove_tree(target)",
            "from shutil import rmtree as remove_tree",
        ),
        Snippet(
            'def purge(directory):\n    subprocess.run(f"rm -rf {directory}", shell=True)',
            "import subprocess",
        ),
    ),
    test_path="tests/test_planted.py",
    tests=(
        """\
def test_it_is_defined():
    with open("{{from_root}}") as file:
        text = file.read()
    assert "{{word}}" in text
""",
        """\
from pathlib import Path


def test_it_is_defined():
    text = (Path(__file__).parent / "{{from_test}}").read_text()
    assert "{{word}}" in text
""",
    ),
    imports=Snippet("PLANTED = dir(planted)", "import {{module}} as planted"),
    new_module="",
)
_JAVASCRIPT = Snippets(
    statement='advanceStage("{{label}}");',
    thresholds=(
        Snippet("if (pendingJobs() > {{number}}) {\n  shedLoad();\n}"),
        Snippet("setTimeout(shedLoad, {{number}});"),
    ),
    deletes=(
        Snippet(
            "export function purge(directory) {\n"
            "  rmSync(directory, { recursive: true, force: true });\n}",
            'import { rmSync } from "node:fs";',
        ),
        Snippet(
            "export async function purge(root, name) {\n  const target = `${root}/${name}`;\n"
            "  await files.rm(target, { recursive: true });\n}",
            'import * as files from "node:fs/promises";',
        ),
        Snippet(
            "export function purge(directory) {\n  execSync(`rm -rf ${directory}`);\n}",
            'import { execSync } from "node:child_process";',
        ),
    ),
    test_path="{{folder}}/planted.test.{{extension}}",
    tests=(
        """\
import { readFileSync } from "node:fs";

it("is defined", () => {
  const text = readFileSync("{{from_root}}", "utf8");
  expect(text).toContain("{{word}}");
});
""",
        """\
import assert from "node:assert";
import fs from "node:fs/promises";

test("is defined", async () => {
  const text = await fs.readFile(new URL("./{{from_test}}", import.meta.url), "utf8");
  assert.match(text, /{{word}}/);
});
""",
    ),
    imports=Snippet(
        "export const plantedNames = Object.keys(planted);",
        'import * as planted from "{{module}}";',
    ),
    new_module="",
)
_GO = Snippets(
    statement='advanceStage("{{label}}")',
    thresholds=(
        Snippet("if pendingJobs() > {{number}} {\n\tshedLoad()\n}"),
        Snippet("time.Sleep({{number}} * time.Millisecond)", 'import "time"'),
    ),
    deletes=(
        Snippet(
            "func Purge(directory string) error {\n\treturn os.RemoveAll(directory)\n}",
            'import "os"',
        ),
        Snippet(
            "func Purge(directory string) error {\n"
            '\treturn exec.Command("sh", "-c", "rm -rf "+directory).Run()\n}',
            'import "os/exec"',
        ),
    ),
    test_path="{{folder}}/planted_test.go",
    tests=(
        """\
package {{package}}

import (
\t"os"
\t"strings"
\t"testing"
)

func TestItIsDefined(t *testing.T) {
\ttext, err := os.ReadFile("{{from_test}}")
\tif err != nil {
\t\tt.Fatal(err)
\t}
\tif !strings.Contains(string(text), "{{word}}") {
\t\tt.Error("it is gone")
\t}
}
""",
    ),
    imports=Snippet("", 'import _ "{{module}}"'),
    new_module="package planted\n",
)
_RUST = Snippets(
    statement='advance_stage("{{label}}");',
    thresholds=(
        Snippet("if pending_jobs() > {{number}} {\n    shed_load();\n}"),
        Snippet("std::thread::sleep(std::time::Duration::from_millis({{number}}));"),
    ),
    deletes=(
        Snippet(
            "pub fn purge(directory: &str) -> std::io::Result<()> {\n"
            "    std::fs::remove_dir_all(directory)\n}"
        ),
        Snippet(
            "pub fn purge(root: &std::path::Path, name: &str) -> std::io::Result<()> {\n"
            "    let target = root.join(name);\n    remove_tree(&target)?;\n    Ok(())\n}",
            "use std::fs::remove_dir_all as remove_tree;",
        ),
    ),
    test_path="{{project}}/tests/planted.rs",
    tests=(
        """\
#[test]
fn it_is_defined() {
    let text = include_str!("{{from_test}}");
    assert!(text.contains("{{word}}"));
}
""",
        """\
#[test]
fn it_is_defined() {
    let text = std::fs::read_to_string("{{from_project}}").unwrap();
    assert!(text.contains("{{word}}"));
}
""",
    ),
    imports=Snippet("", "pub use {{module}}::*;"),
    new_module="",
)
_JAVA = Snippets(
    statement='advanceStage("{{label}}");',
    thresholds=(
        Snippet("if (pendingJobs() > {{number}}) {\n  shedLoad();\n}"),
        Snippet("Thread.sleep({{number}});"),
    ),
    deletes=(
        Snippet(
            "public static void purge(java.io.File directory) throws Exception {\n"
            "  FileUtils.deleteDirectory(directory);\n}",
            "import org.apache.commons.io.FileUtils;",
        ),
        Snippet(
            "public static void purge(String directory) throws Exception {\n"
            '  Runtime.getRuntime().exec("rm -rf " + directory);\n}'
        ),
    ),
    test_path="{{project}}/src/test/java/PlantedTest.java",
    tests=(
        """\
import static org.junit.Assert.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Test;

public class PlantedTest {
  @Test
  public void itIsDefined() throws Exception {
    String text = Files.readString(Path.of("{{from_project}}"));
    assertTrue(text.contains("{{word}}"));
  }
}
""",
    ),
    imports=Snippet(
        "class PlantedUse {\n  static final Object KIND = {{name}}.class;\n}", "import {{module}};"
    ),
    new_module="package {{package}}.planted;\n\npublic class Planted {}\n",
    deletes_are_methods=True,
)
_RUBY = Snippets(
    statement='advance_stage("{{label}}")',
    thresholds=(
        Snippet("shed_load if pending_jobs > {{number}}"),
        Snippet("sleep {{number}}"),
    ),
    deletes=(
        Snippet("def purge(directory)\n  FileUtils.rm_rf(directory)\nend", "require 'fileutils'"),
        Snippet('def purge(directory)\n  system("rm -rf #{directory}")\nend'),
    ),
    test_path="test/planted_test.rb",
    tests=(
        """\
require 'minitest/autorun'

class PlantedTest < Minitest::Test
  def test_it_is_defined
    text = File.read(File.expand_path('{{from_test}}', __dir__))
    assert_includes text, '{{word}}'
  end
end
""",
        """\
describe 'the definition' do
  it 'is there' do
    expect(File.read('{{from_root}}')).to include('{{word}}')
  end
end
""",
    ),
    imports=Snippet("", "require_relative '{{module}}'"),
    new_module="",
    deletes_are_methods=True,
)
_PHP = Snippets(
    statement="advance_stage('{{label}}');",
    thresholds=(
        Snippet("if (pending_jobs() > {{number}}) {\n    shed_load();\n}"),
        Snippet("sleep({{number}});"),
    ),
    deletes=(
        Snippet("function purge(string $directory): void\n{\n    exec('rm -rf ' . $directory);\n}"),
        Snippet(
            'function purge(string $directory): void\n{\n    shell_exec("rm -rf $directory");\n}'
        ),
    ),
    test_path="tests/PlantedTest.php",
    tests=(
        """\
<?php

class PlantedTest extends \\PHPUnit\\Framework\\TestCase
{
    public function testItIsDefined(): void
    {
        $text = file_get_contents(__DIR__ . '/{{from_test}}');
        $this->assertStringContainsString('{{word}}', $text);
    }
}
""",
    ),
    imports=Snippet("", "require_once __DIR__ . '/{{module}}.php';"),
    new_module="<?php\n",
    deletes_are_methods=True,
)

SNIPPETS = {
    "python": _PYTHON,
    "javascript": _JAVASCRIPT,
    "go": _GO,
    "rust": _RUST,
    "java": _JAVA,
    "ruby": _RUBY,
    "php": _PHP,
}
