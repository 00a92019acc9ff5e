"""Where Go projects keep what."""

from tiergate.languages.conventions import Conventions, Names
from tiergate.model import Role

CONVENTIONS = Conventions(
    manifests=Names("go.mod go.sum go.work go.work.sum"),
    files={
        Role.TEST: Names("*_test.go"),
        Role.GENERATED: Names(
            "*.pb.go *.pb.gw.go *_gen.go *.gen.go *_generated.go zz_generated*.go"
        ),
    },
    folders={Role.TEST: Names("testutil testutils")},
    source_folders=Names("cmd internal pkg"),
)
