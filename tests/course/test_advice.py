from pathlib import Path

import pytest

import tensorkit
from tensorkit.course.advice.notebook import shown
from tensorkit.i18n import languages, speaking

from .mistaken import error_of, mistakes

MISTAKES = mistakes(Path(__file__).with_name("mistakes.txt"))


@pytest.fixture(params=["tensorkit", "torch"])
def library(request):
    return pytest.importorskip(request.param)


@pytest.mark.parametrize("language", languages()[1:])
def test_every_mistake_is_explained_in_the_students_language(library, language):
    for code in MISTAKES:
        error, english = error_of(code, library)
        with speaking(language):
            assert error is None or error_of(code, library)[1] not in ("", english), code
    assert len(MISTAKES) >= 200


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("x.veiw(2)", "`x.view`"),
        ("torch.cat(x, x)", "`torch.cat([x, x])`"),
        ("torch.tensor([1, 2, 3], [4, 5, 6])", "`torch.tensor([[1, 2, 3], [4, 5, 6]])`"),
        ("n += 0.5", "`n = n + 0.5`"),
        ("x[:, ::-1]", "`x.flip(1)`"),
        ("x.size[0]", "`x.size(0)`"),
        ("x.view（6）", "`(`"),
        ("limit = 0,5\nx > limit", "`0.5`"),
        ("rows = [v, v]\nrows.sum()", "`torch.stack(rows)`"),
        ("x[x > 1] = x.mean", "`x.mean`"),
        ("점수 = v\n점수들.sum()", "`점수`"),
        ("x.requires_grad_().add_(1)", "no_grad"),
        ("x.requires_grad_().exp().backward()", "one number"),
        ("torch.randint(1, 7)", "It is called like this"),
    ],
)
def test_the_advice_uses_the_students_own_names(library, code, advice):
    assert advice in error_of(code, library)[1]


def test_an_error_that_no_rule_fits_gets_no_guess():
    assert error_of("raise OSError('too many indices, maybe')", tensorkit)[1] == ""


def test_every_line_of_the_students_is_shown_and_none_of_ours(library):
    error, _ = error_of(
        "def inner(t):\n    return t[0, 0, 0]\ndef outer():\n    return inner(x)\nouter()", library
    )
    text = "\n".join(shown(error))
    assert [line.split()[1] for line in text.splitlines() if line.startswith("---->")] == ["5", "4", "2"]
    assert "too many indices" in text and "has the shape (2, 3)" in text and ".py" not in text
