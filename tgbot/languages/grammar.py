"""What Babel's copy of CLDR knows of a language: its name, direction and plural forms."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from babel import Locale, localedata

_PLURAL_ORDER = ("zero", "one", "two", "few", "many", "other")
COUNTS = range(1000)
# Most of what Babel keeps in memory for a language is money, measures and names that no text needs.
_UNUSED = (
    *("currency_", "compact_", "compound_", "unit_display"),
    *("date_fields", "interval_", "scripts", "variants"),
)


@cache
def cldr(language: str) -> Locale:
    locale = Locale.parse(language or "en")
    data = localedata.load(str(locale))  # Babel's own copy
    data.update({name: {} for name in data if name.startswith(_UNUSED)})
    units = data["unit_patterns"]
    data["unit_patterns"] = {unit: units[unit] for unit in units if unit.startswith("duration-")}
    data["languages"] = {locale.language: data["languages"].get(locale.language)}
    return locale


def cldr_table(language: str, name: str) -> Mapping[str, Any]:
    """For reading a whole table: a Locale would keep a wrapper for each entry that it gave."""
    data: dict[Any, Any] = localedata.load(str(cldr(language)))
    table: Mapping[str, Any] = localedata.LocaleDataDict(data)[name]  # resolves aliases
    return table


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
