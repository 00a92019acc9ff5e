import pytest

from tests.languages.imports.support import names_of, timing_of
from tiergate.languages.modules import Target

CORE = "core/src/main/java/org/shop"
APP = "apps/web/src/main/java/org/web/App.java"
EMPTY = f"""
    pom.xml core/pom.xml {CORE}/Cart.java {CORE}/pay/Card.java {CORE}/internal/Keys.java
    apps/web/src/main/java/org/web/Page.java
"""
WRITTEN = {APP: "package org.web; import org.shop.pay.*; class App {}"}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import a.b.C;", [("a.b", ("C", "C"))]),
        ("import static a.b.C.d; import a.*;", [("a.b.C", ("d", "d")), ("a", ("*", "*"))]),
        ("class A { a.b.C c; }", [("a.b", ("C", "a.b.C"))]),
        ("class A { int n = a.b.C.D.e(); }", [("a.b", ("C", "a.b.C"))]),
        ('class A { String s = "a.b.C" + this.Name + x.MAX + f().a.B; } // a.b.C', []),
    ],
)
def test_names(code, expected):
    assert names_of("A.java", code) == expected


def test_an_import_for_javadoc_loads_nothing():
    assert timing_of("A.java", "import a.C; /** {@link C} */ class A {}") == "never"
    assert timing_of("A.java", "import a.C; /** {@link C} */ class A { C c; }") == "load"


@pytest.mark.parametrize(
    ("path", "targets"),
    [
        ("org.shop.Cart", [Target(f"{CORE}/Cart.java", (("", "Cart"),))]),
        ("org.shop.Cart.Line", [Target(f"{CORE}/Cart.java", (("Line", "Line"),))]),
        ("static org.shop.Cart.*", [Target(f"{CORE}/Cart.java", (("*", "*"),))]),
        ("org.shop.pay.*", [Target(f"{CORE}/pay", (("*", "*"),))]),
        ("org.junit.Test", []),
        ("java.util.List", []),
    ],
)
def test_resolution(project, path, targets):
    assert project.targets(APP, f"import {path};") == targets


def test_privacy(project):
    code = "import org.shop.internal.Keys;"
    assert project.private(APP, code).endswith("is internal to org.shop")
    assert not project.private("extras/src/main/java/org/shop/more/A.java", code)


def test_a_package_is_the_unit(project):
    resolver = project.resolver(APP)
    assert resolver.unit_of(f"{CORE}/Cart.java") == resolver.unit_of(CORE) == CORE
    assert resolver.files_of(CORE) == (f"{CORE}/Cart.java",)


def test_bare_class_names(project):
    resolver = project.resolver(APP)
    assert resolver.implicit(APP, "Page").module.endswith("org/web/Page.java")
    assert resolver.implicit(APP, "Card").module == f"{CORE}/pay/Card.java"
    assert resolver.implicit(APP, "Cart") is None
