"""Whatever the index has seen before, the verdict is the one that an empty cache gives."""

from random import Random

import pytest

import tiergate

# Each holder is source or not by whether its neighbour is there.
NEIGHBOURS = {
    "shop/docs/render.py": ("shop/__init__.py", ""),
    "src/kit/demo/render.py": ("src/kit/pyproject.toml", ""),
    "src/test/render.py": ("src/test/test_a.py", ""),
    "ext/render.py": ("ext/.gitattributes", "*.py linguist-vendored\n"),
    "web/render_test.py": ("web/api.py", "import web.render_test\n"),
}


def function(seed):
    steps = (f"    out = {seed}_{n}(out, page.{seed}{n}) or fallback(page)\n" for n in range(30))
    return f"def render(page, out):\n{''.join(steps)}    return out\n"


CODE = {path: function(f"step{letter}") for path, letter in zip(NEIGHBOURS, "abcde", strict=True)}
HEADERS = [(path, f"# @generated\n{CODE[path]}") for path in [*CODE][2:]]
COPIES = {f"copy{number}.py": code for number, code in enumerate(CODE.values())}


def copied(repo, **options):
    warm, cold = (tiergate.check(repo.path, use_cache=each, **options) for each in (True, False))
    assert warm == cold
    return {place.path for found in warm.findings for place in found.related}


def test_a_file_that_its_neighbour_makes_source_is_searched(repo):
    repo.commit(CODE)
    tiergate.check(repo.path, commit="HEAD")  # This indexes the tree.
    repo.commit({"shop/__init__.py": ""})
    repo.stage({"copy.py": CODE["shop/docs/render.py"]})
    assert "shop/docs/render.py" in copied(repo)


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_of_commits(repo, seed):
    random = Random(seed)
    files = CODE | dict(random.sample([*NEIGHBOURS.values()], 2))
    repo.commit(files)
    answers = set()
    for _ in range(6):
        path, text = random.choice([*NEIGHBOURS.values(), *HEADERS])
        toggle = {path: CODE.get(path) if files.get(path) == text else text}
        files |= toggle
        if random.choice((True, False)):
            repo.commit(toggle)
            toggle = {}
        repo.commit(COPIES | toggle)
        answers.add(frozenset(copied(repo, commit="HEAD")))
        repo.commit(dict.fromkeys(COPIES))
    assert len(answers) > 1
