"""Where Go projects keep what."""

from tiergate.languages.conventions import Conventions, Globs
from tiergate.model import Role

CONVENTIONS = Conventions(
    manifests=Globs("go.mod go.sum go.work go.work.sum"),
    files={
        Role.TEST: Globs("*_test.go"),
        Role.GENERATED: Globs("*.pb.go *.pb.gw.go *.gen.go *_generated.go zz_generated*.go"),
    },
    folders={Role.TEST: Globs("testutil testutils")},
    reserved=Globs("*_test.go *.pb.go *.pb.gw.go"),
    source_folders=Globs("cmd internal pkg"),
)
