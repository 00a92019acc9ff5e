import pytest

from tests.languages.imports.support import imports_of, timing_of

EMPTY = """
    shop.gemspec lib/shop.rb lib/shop/http_client.rb lib/shop/pay/internal/keys.rb
    extras/extras.gemspec extras/lib/shop/extra.rb spec/spec_helper.rb app/models/order.rb
"""
WRITTEN = {"lib/shop/cart.rb": "require 'shop/extra'"}


@pytest.mark.parametrize(
    ("code", "specifiers"),
    [
        ("require 'a/b'; Kernel.load('c.rb')", ["a/b", "c.rb"]),
        ("require_relative 'a'; require_relative '../b'", ["./a", "../b"]),
        ("require File.expand_path('../a', __FILE__)", ["./a"]),
        ("require File.join(__dir__, '..', 'a')", ["../a"]),
        ("require File.dirname(__FILE__) + '/a'", ["./a"]),
        ('require "#{__dir__}/a"', ["./a"]),
        ('require "a/#{b}"; YAML.load("c"); params.require("d"); require e # require "f"', []),
    ],
)
def test_specifiers(code, specifiers):
    assert [found.specifier for found in imports_of("a.rb", code)] == specifiers


@pytest.mark.parametrize(
    ("code", "timing"),
    [
        ("module M; require 'a' if b; end", "load"),
        ("autoload :A, 'a'", "later"),
        ("def self.f; require 'a'; end", "later"),
        ("task :t do require 'a' end", "later"),
        ("require 'a' if $0 == __FILE__", "later"),
    ],
)
def test_timing(code, timing):
    assert timing_of("a.rb", code) == timing


@pytest.mark.parametrize(
    ("importer", "code", "module"),
    [
        ("lib/shop/cart.rb", "require_relative '../shop'", "lib/shop.rb"),
        ("bin/run.rb", "require 'shop/cart'", "lib/shop/cart.rb"),
        ("bin/run.rb", "require './lib/shop.rb'", "lib/shop.rb"),
        ("extras/lib/shop/extra.rb", "require 'shop'", "lib/shop.rb"),
        ("lib/shop.rb", "require 'shop/extra'", "extras/lib/shop/extra.rb"),
        ("spec/a/b_spec.rb", "require 'spec_helper'", "spec/spec_helper.rb"),
        ("lib/shop/cart.rb", "require 'http_client'", ""),
    ],
)
def test_resolution(project, importer, code, module):
    assert project.modules(importer, code) == module


def test_privacy(project):
    code = "require 'shop/pay/internal/keys'"
    assert project.private("lib/shop/cart.rb", code)
    assert not project.private("lib/shop/pay.rb", code)


@pytest.mark.parametrize(
    ("name", "module"),
    [
        ("HTTPClient", "lib/shop/http_client.rb"),
        ("::Shop::HTTPClient", "lib/shop/http_client.rb"),
        ("Extra", "extras/lib/shop/extra.rb"),
        ("Order", "app/models/order.rb"),
        ("String", None),
    ],
)
def test_bare_constants(project, name, module):
    target = project.resolver("a.rb").implicit("lib/shop/cart.rb", name)
    assert (target and target.module) == module
