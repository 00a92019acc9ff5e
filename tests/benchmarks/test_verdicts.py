import json

from benchmarks.verdicts import main
from tests.gate.code import function


def test_it_counts_the_labelled_rejects_that_still_are(repo, tmp_path, capsys):
    repo.commit({"README.md": "A shop."})
    labels = []
    for name, lines, should_block in [("a", 200, True), ("b", 200, False), ("c", 20, True)]:
        repo.commit({f"shop/{name}.py": function(name, lines)})
        sha = repo.git("rev-parse", "HEAD").strip()
        labels.append(
            {
                "repo": f"x/{repo.path.name}",
                "sha": sha,
                "decision": "REJECT",
                "should_block": should_block,
            }
        )
    (tmp_path / "labels.json").write_text(json.dumps({"verdicts": labels}))

    main([str(tmp_path / "labels.json"), str(repo.path.parent)])

    wrong, missed, recall, precision = capsys.readouterr().out.splitlines()
    assert wrong.startswith("wrongly rejected") and labels[1]["sha"][:8] in wrong
    assert missed.startswith("missed") and labels[2]["sha"][:8] in missed
    assert recall == "Of 2 commits that should be blocked, 1 are rejected."
    assert precision == "Of 2 that are rejected, 1 should be blocked (50%)."
