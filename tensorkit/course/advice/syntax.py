"""Code that Python can't read."""

from __future__ import annotations

import keyword
import re
import unicodedata

from ...i18n import N_, _
from .failure import Failure, Rule, saying

# What other keyboards and word processors type, beyond what NFKC turns into ASCII.
_LOOKALIKES = dict(zip("、。「」『』【】“”„«»‘’´–—−ー×÷·・", ',.[][][]"""""\'\'\'----*/*/', strict=True))  # noqa: RUF001
_LOOKALIKES |= {"²": "**2", "³": "**3", "≤": "<=", "≥": ">=", "≠": "!=", "π": "torch.pi"}


def _foreign_character(failure: Failure) -> str | None:
    found = re.search(r"SyntaxError: invalid (?:non-printable )?character .*U\+(\w+)", failure.message)
    if not found:
        return None
    typed = chr(int(found[1], 16))
    plain = _LOOKALIKES.get(typed, unicodedata.normalize("NFKC", typed))
    if not typed.isprintable():
        return _(
            "This line has a special space or an invisible character. Type the line again, with your keyboard set to English input."
        )
    if not plain.isascii():
        return _("Python can't read `{typed}` in code. Remove it, or put it inside quotation marks.").format(
            typed=typed
        )
    return _(
        "Python can't read `{typed}` in code. Set your keyboard to English input, and type `{plain}`."
    ).format(typed=typed, plain=plain)


def _code(failure: Failure) -> str:
    """The line, without its strings' contents and its comment."""
    line = getattr(failure.error, "text", None) or ""
    return re.sub(r"""(["']).*?\1""", '""', line).partition("#")[0].strip()


def _typed(pattern: str, message: str) -> Rule:
    def rule(failure: Failure) -> str | None:
        found = isinstance(failure.error, SyntaxError) and re.search(pattern, _code(failure))
        return _(message).format(**found.groupdict()) if found else None

    return rule


def _other_languages_operator(failure: Failure) -> str | None:
    ours = {
        "&&": "&",
        "||": "|",
        "=>": ">=",
        "=<": "<=",
        "<>": "!=",
        "~=": "!=",
        "===": "==",
        "else if": "elif",
    }
    ours |= {"elseif": "elif", ".*": "*", "./": "/", ".^": "**", "++": "+= 1"}
    code = re.sub(r"(?<=\d)\.", "", _code(failure)) if isinstance(failure.error, SyntaxError) else ""
    wrong = next((each for each in ours if each in code), None)
    if not wrong and re.search(r"!(?!=)", code):
        wrong, ours["!"] = "!", "~"
    return wrong and _("Python has no `{wrong}`. Write `{right}`.").format(wrong=wrong, right=ours[wrong])


_KEYWORDS = "|".join(keyword.kwlist)
RULES: list[Rule] = [
    _foreign_character,
    saying(
        r"IndentationError: expected an indented",
        N_("After a line that ends in `:`, the next line must start with four more spaces."),
    ),
    saying(
        r"IndentationError: unexpected indent",
        N_("This line starts with too many spaces. Line it up with the line above."),
    ),
    saying(
        r"IndentationError|TabError",
        N_("The spaces at the start of this line match no line above. Use four spaces for each level."),
    ),
    saying(
        r"SyntaxError: '(?P<word>return|break|continue)' (outside|not properly)",
        N_(
            "`{word}` is outside its function or loop. Add spaces at the start of the line, so that it is inside."
        ),
    ),
    saying(
        r"SyntaxError: unterminated .*string",
        N_("A quotation mark is not closed. Text needs the same mark at both ends."),
    ),
    saying(
        r"SyntaxError: '(?P<bracket>.)' was never closed",
        N_("The bracket `{bracket}` is never closed. Add its closing bracket."),
    ),
    saying(
        r"SyntaxError: (unmatched|closing parenthesis) '(?P<bracket>.)'",
        N_("The bracket `{bracket}` has no partner. Count the opening and the closing brackets."),
    ),
    _other_languages_operator,
    saying(
        r"SyntaxError: Missing parentheses in call to 'print'", N_("`print` needs parentheses: `print(x)`.")
    ),
    saying(
        r"SyntaxError: leading zeros",
        N_("An integer can't start with 0. For a decimal, use a point, not a comma: `2.05`."),
    ),
    saying(
        r"SyntaxError: invalid \w+ literal",
        N_("A name can't start with a digit. To multiply, write `*`, as in `2 * x`."),
    ),
    saying(
        r"SyntaxError: positional argument follows keyword",
        N_("Arguments with a name, such as `dim=0`, must come after those without one."),
    ),
    saying(
        r"SyntaxError: keyword argument repeated: (?P<name>\w+)",
        N_("The argument `{name}` is given twice. Give it once."),
    ),
    _typed(
        r"^(?P<start>[\w\[\], ]+ ?[-+*/]?=)$", N_("Something must follow `{start}`. Write the value there.")
    ),
    _typed(
        r"^return .*\w *(?P<operator>[-+*/]=|(?<![=!<>])=(?!=))[^()]*$",
        N_("`return` can't hold `{operator}`. Do that on one line, and return the result on the next."),
    ),
    saying(
        r"SyntaxError: (invalid syntax. Maybe you meant '=='|expression cannot contain assignment)",
        N_("To compare, write `==`. A single `=` gives a name to a value."),
    ),
    _typed(
        r"^(if|elif|while) [^=(]*[^=!<>]=[^=]",
        N_("To compare, write `==`. A single `=` gives a name to a value."),
    ),
    saying(
        r"SyntaxError: (cannot assign to|.* illegal expression for augmented)",
        N_("The left of `=` must be a name, or a part such as `x[0]`. The value goes on the right."),
    ),
    _typed(
        r"^import (?P<name>\w+) from (?P<module>[\w.]+)", N_("The order is: `from {module} import {name}`")
    ),
    _typed(
        rf"^(?P<word>{_KEYWORDS}) *=[^=]",
        N_("`{word}` is a word of Python itself, so it can't be a name. Choose another name."),
    ),
    saying(r"SyntaxError: expected ':'", N_("A line with `def`, `for`, `if` or `else` must end with `:`.")),
    _typed(
        r"^(def|for|if|elif|else|while)\b[^:]*$",
        N_("A line with `def`, `for`, `if` or `else` must end with `:`."),
    ),
    _typed(r"\w\([^\[(]*:[^)]*\)", N_("An index goes in square brackets, not in parentheses: `x[:, 0]`.")),
    _typed(
        r"\[ *[,;]|, *,",
        N_("Something is missing before a comma. In an index, write `:` to keep a whole axis."),
    ),
    _typed(r"\[[^\]]*;", N_("Give each row its own brackets, with commas between them: `[[1, 2], [3, 4]]`.")),
    _typed(r"\?", N_("Replace each `?` with your own value.")),
    _typed(
        r"^(?P<name>\w+( \w+)+) *=[^=]",
        N_("A name can't contain a space. Join the words of `{name}` with `_`."),
    ),
    _typed(r"(^|[\w)\]] +)[^\W\x00-\x7f]", N_("To write a comment in your own words, put `#` before it.")),
    saying(
        r"SyntaxError: .*forgot a comma",
        N_("Two values stand side by side. Put a comma, or an operator, between them."),
    ),
    saying(
        r"SyntaxError",
        N_(
            "Python can't read this line. Look at the marked place and just before it: a bracket, a comma or an operator may be missing."
        ),
    ),
]
