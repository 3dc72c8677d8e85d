"""What Babel's copy of CLDR knows of a language: its name, direction and plural forms."""

from functools import cache

from babel import Locale

_PLURAL_ORDER = ("zero", "one", "two", "few", "many", "other")
COUNTS = range(1000)


@cache
def cldr(language: str) -> Locale:
    return Locale.parse(language or "en")


def name_of(language: str) -> str:
    """In the language itself, for whoever is lost in another."""
    name = cldr(language).get_language_name() or language
    return name[0].upper() + name[1:]


@cache
def is_right_to_left(language: str) -> bool:
    return cldr(language).text_direction == "rtl"


@cache
def plural_forms(language: str) -> tuple[str, ...]:
    """Without the forms that only fractions and millions take, which no text needs."""
    used = set(map(cldr(language).plural_form, COUNTS))
    return tuple(form for form in _PLURAL_ORDER if form in used)


def plural_index(language: str, n: int) -> int:
    forms, form = plural_forms(language), cldr(language).plural_form(n)
    return forms.index(form) if form in forms else len(forms) - 1
