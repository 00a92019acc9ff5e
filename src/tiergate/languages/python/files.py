"""Where Python projects keep what."""

from tiergate.languages.conventions import Conventions, Globs
from tiergate.model import Role


def _fixed_role(folder: str) -> Role | None:
    # Alembic names a revision after its hash, so the file's name says nothing.
    is_alembic = f"/{folder}".endswith(("/alembic/versions", "/migrations/versions"))
    return Role.MIGRATION if is_alembic else None


CONVENTIONS = Conventions(
    manifests=Globs(
        "pyproject.toml setup.py setup.cfg Pipfile Pipfile.lock poetry.lock uv.lock pdm.lock "
        "pylock*.toml requirements*.txt requirements*.in *-requirements.txt"
    ),
    files={
        Role.GENERATED: Globs("*_pb2.py *_pb2_grpc.py"),
        Role.TEST: Globs("test_*.py *_test.py *_tests.py tests.py conftest.py"),
    },
    outer_folders={Role.EXAMPLE: Globs("doc"), Role.VENDORED: Globs("venv")},
    package_marker="__init__.py",
    fixed_role=_fixed_role,
    reserved=Globs("conftest.py"),
    loaded=r"/management/commands/",
)
