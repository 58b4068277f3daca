import re
import string
import unicodedata
from pathlib import Path

import pytest

import tensorkit as tk
from tensorkit import i18n
from tensorkit.course.authoring.catalogues import template

TRANSLATED = i18n.languages()[1:]


@pytest.fixture(scope="module")
def messages():
    return [each.id for each in template() if each.id]


def fixed_parts(text):
    fields = {field for _, field, _, _ in string.Formatter().parse(text) if field}
    return fields, set(re.findall(r"`[^`]*`|%\(\w+\)s", text))


def test_no_message_hides_in_an_f_string():
    """On Python 3.11, Babel doesn't look inside them."""
    sources = [path.read_text(encoding="utf-8") for path in Path(tk.__file__).parent.rglob("*.py")]
    assert not [found for text in sources for found in re.findall(r"\{_\('.*", text)]


def test_the_five_languages():
    assert set(i18n.languages()) >= {"en", "fr", "ja", "ko", "vi"}


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_complete(language, messages):
    entries = {each.msgid: each for each in i18n.catalogue(language)}
    assert entries.keys() == set(messages), "run: tensorkit messages"
    for english, entry in entries.items():
        assert entry.msgstr and not entry.fuzzy, english
        assert fixed_parts(entry.msgstr) == fixed_parts(english), english
        assert unicodedata.is_normalized("NFC", entry.msgstr), english


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "fr_CA"}, "fr"),
        ({"LANG": "de_DE", "LANGUAGE": "de:vi:en"}, "vi"),
        ({"LANG": "ko_KR", "TENSORKIT_LANGUAGE": "ja"}, "ja"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "C"}, "en"),
    ],
)
def test_the_system_language(monkeypatch, environment, expected):
    monkeypatch.setattr(i18n.sys, "platform", "linux")
    monkeypatch.setattr(i18n.os, "environ", environment)
    assert i18n.system_language() == expected


def test_an_unknown_language_lists_the_choices():
    with pytest.raises(ValueError, match="en, fr, ja, ko, vi"):
        tk.set_language("de")
    assert tk.get_language() == "en"


COMMON_ERRORS = {
    "x.t().view(-1)": "(7, 5)",
    "x.view(4, -1)": "35",
    "x + tk.ones(5)": "(5, 7), (5,)",
    "x @ x": "7",
    "x @ x.t().double()": "b.to(a.dtype)",
    "x.sum(2)": "-2",
    "x[9]": "5",
    "x[::-1]": "flip",
    "x.item()": "(5, 7)",
    "bool(x)": "(5, 7)",
    "x > 0 and x < 5": "&",
    "x.long().mean()": "x.float().mean()",
    "x.long().div_(2)": "torch.int64",
    "x[:1].expand(5, 7).add_(1)": "clone()",
    "tk.nn.MaxPool1d(9)(x)": "9",
    "tk.nn.MaxPool2d(2)(x)": "unsqueeze",
    "x + x.cuda()": "cuda:0",
    "x.cuda().numpy()": "x.cpu().numpy()",
    "x.view(35 / 5, 5)": "//",
    "tk.randint(1, 7, 4)": "(4,)",
}


@pytest.mark.parametrize(("source", "detail"), COMMON_ERRORS.items())
def test_a_common_error_keeps_its_english_and_is_explained_in_each_language(source, detail):
    tk.cuda.simulate()
    seen = []
    for language in i18n.languages():
        tk.set_language(language)
        with pytest.raises((IndexError, RuntimeError, TypeError, ValueError)) as caught:
            eval(source, {"tk": tk, "x": tk.ones(5, 7)})
        seen.append((str(caught.value), *caught.value.__notes__))
    messages, notes = zip(*seen, strict=True)
    assert len(set(messages)) == 1
    assert len(set(notes)) == len(notes)
    assert all(detail in note for note in notes)
