"""Decoding gives back the text that was saved."""

import random
import string

import pytest

from tiergate.text import decode

CODE = [
    "def total(order):",
    "    return a[0] + b",
    "}",
    "",
    "// it's 100%",
    'x = "y";',
    "<a b='c'/>",
]
# Accented Latin letters have a test of their own: docs/languages.md says what dense runs do.
SYMBOLS = string.punctuation + "ab1 \t\n\f\x1b©Жש日本語한—“→€😀"
DECLARATIONS = ["# coding: latin-1\n", '<?xml version="1.0" encoding="UTF-16"?>', "+/v8", "GIF89a"]


def code_with(characters, dice):
    text = "\n".join(dice.choices(CODE, k=dice.choice([1, 2, 5, 400]))) + "\nend\n"
    at = dice.randrange(len(text))
    return text[:at] + dice.choice(characters) + text[at:]


def test_utf_8_is_read_as_such_however_short_or_odd():
    dice = random.Random(1)
    for _ in range(2000):
        alphabet = dice.sample(SYMBOLS, dice.choice([1, 2, 5, len(SYMBOLS)]))
        text = "".join(dice.choices(alphabet, k=dice.choice([0, 1, 2, 3, 4, 8, 20, 100])))
        text = dice.choice(["", "", "", *DECLARATIONS]) + text
        assert decode(text.encode()) == text


def test_any_bytes_can_be_decoded():
    dice = random.Random(1)
    marks = [b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\xff\xfe\0\0"]
    for _ in range(500):
        assert decode(dice.choice(marks) + dice.randbytes(dice.randrange(4, 400)))


def test_a_stray_control_character_does_not_change_the_encoding():
    dice = random.Random(1)
    for _ in range(200):
        text = code_with("\0\x01\x7f\u200d", dice)
        assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "latin-1", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be"]
)
def test_code_with_one_accent_reads_the_same_in_each_encoding(encoding):
    dice = random.Random(1)
    for _ in range(150):
        text = code_with("éèüñßÅ©", dice)
        assert decode(text.replace("\n", dice.choice(["\n", "\r\n"])).encode(encoding)) == text
