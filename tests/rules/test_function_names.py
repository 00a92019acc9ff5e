"""What R7 calls a function that has no name of its own."""

import pytest

from tiergate.gate.golden import judge_files

STEPS = "".join(f"  job.step{n}()\n" for n in range(160))


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("const Row = memo(forwardRef((job) => {\nSTEPS}))", "the function of Row"),
        ("app.get('/jobs', (job) => {\nSTEPS})", "the function of `get('/jobs')`"),
        ("queue.each((job) => {\nSTEPS})", "the function passed to `each`"),
        ("function handler() {\n  return (job) => {\nSTEPS}\n}", "a function in handler"),
    ],
)
def test_the_finding_names_what_holds_the_function(code, name):
    verdict = judge_files({}, {"src/jobs.js": code.replace("STEPS", STEPS).encode()})
    (found,) = (found for found in verdict.findings if found.code == "R7")
    assert found.message.startswith(f"{name} is new")
