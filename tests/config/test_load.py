from pathlib import Path

import pytest

from tiergate.config.load import config_at, config_for, default_config
from tiergate.errors import ConfigError
from tiergate.git import sources
from tiergate.git.repository import Repository
from tiergate.limits import MAX_CONFIG_BYTES
from tiergate.store.cache import FactsCache

NAME = ".tiergate.yaml"
STRICT = "profile: strict\n"
BROKEN = "profil: strict\n"


def staged_config(repo, **options):
    with Repository.discover(repo.path) as repository:
        return config_for(sources.staged(repository), **options)


def test_no_config_is_needed(repo):
    repo.stage({"a.py": ""})
    assert staged_config(repo) == (default_config(), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_committed_config_applies_however_it_was_saved(repo, encoding, line_end):
    repo.commit({NAME: f"profile: strict{line_end}exclude: [é]{line_end}".encode(encoding)})
    repo.write({NAME: BROKEN})
    config, notes = staged_config(repo)
    assert (config.profile, config.exclude, notes) == ("strict", ("é",), ())


@pytest.mark.parametrize("edit", [{NAME: "profile: default\n"}, {NAME: None, "moved.yaml": STRICT}])
def test_a_change_cannot_loosen_the_config_that_judges_it(repo, edit):
    repo.commit({NAME: STRICT})
    repo.stage(edit)
    config, [note] = staged_config(repo)
    assert config.strict
    assert "applies from the next change" in note


def test_an_edit_is_validated_in_the_change_that_makes_it(repo):
    repo.stage({NAME: BROKEN})
    with pytest.raises(ConfigError, match=r"\.tiergate\.yaml:1: unknown key"):
        staged_config(repo)


@pytest.mark.parametrize("broken", [BROKEN, "#" * (MAX_CONFIG_BYTES + 1)], ids=["key", "size"])
@pytest.mark.parametrize("mended", [STRICT, None])
def test_a_broken_config_stops_every_change_but_its_repair(repo, broken, mended):
    repo.commit({NAME: broken})
    with pytest.raises(ConfigError, match="Mend it in this change"):
        staged_config(repo)
    repo.stage({NAME: mended})
    config, [note] = staged_config(repo)
    assert config == default_config()
    assert "was broken" in note


def test_flags_override_the_committed_config(repo, tmp_path):
    repo.commit({NAME: BROKEN})
    other = tmp_path / "other.yaml"
    other.write_text(STRICT + "exclude: [old]")
    config, _ = staged_config(repo, path=other, profile="default")
    assert (config.profile, config.exclude) == ("default", ("old",))
    with pytest.raises(ConfigError, match="no profile 'lax'"):
        staged_config(repo, path=other, profile="lax")
    with pytest.raises(ConfigError, match=r"cannot read .*absent"):
        staged_config(repo, path=tmp_path / "absent")


def test_a_config_under_another_name_cannot_be_loosened_either(repo):
    repo.commit({"ci/gate.yaml": STRICT})
    repo.stage({"ci/gate.yaml": "profile: default\n"})
    config, [note] = staged_config(repo, path=repo.path / "ci/gate.yaml")
    assert config.strict
    assert "ci/gate.yaml applies from the next" in note


@pytest.mark.parametrize(("name", "advice"), [(NAME, "committed"), (".tiergate.yml", "Rename")])
def test_a_config_that_has_no_effect_is_pointed_out(repo, name, advice):
    repo.write({name: STRICT})
    config, [note] = staged_config(repo)
    assert not config.strict
    assert advice in note


@pytest.mark.posix
def test_a_linked_config_is_pointed_out(repo):
    (repo.path / NAME).symlink_to("shared.yaml")
    repo.commit({"shared.yaml": STRICT})
    _, [note] = staged_config(repo)
    assert "is a link" in note


def test_commands_that_judge_no_change_read_the_working_tree(repo):
    with Repository.discover(repo.path) as repository:
        assert config_at(repository) == default_config()
        repo.write({NAME: STRICT, "other.yaml": "exclude: [old]"})
        assert config_at(repository).strict
        assert config_at(repository, path=repo.path / "other.yaml").exclude == ("old",)


def test_the_cache_gives_the_config_that_the_text_does(repo):
    custom = "custom:\n  - {id: no-eval, language: python, pattern: eval($A), message: 'No.'}\n"
    released = (Path(__file__).parents[1] / "released/383ee10/config.yaml").read_text()
    cache = FactsCache()
    for text in (released, "", f"exclude: &old ['3.10', é]\nroles: {{test: *old}}\n{custom}"):
        repo.commit({NAME: text})
        assert staged_config(repo, cache=cache) == staged_config(repo)
        assert staged_config(repo, cache=cache) == staged_config(repo)
    assert len(cache.take_unwritten()) == 3
    repo.commit({NAME: BROKEN})
    for _ in range(2):
        with pytest.raises(ConfigError, match=r"\.tiergate\.yaml:1: unknown key"):
            staged_config(repo, cache=cache)
