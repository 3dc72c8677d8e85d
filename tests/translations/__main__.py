"""Updates the template and the catalogues, or checks them."""

import argparse
import sys

from babel import localedata

from tests.translations import checks
from tests.translations.template import template, update, update_template
from tgbot.languages import LANGUAGES, name_of


def coverage(language):
    total = len(template())
    done = total - len(checks.missing(language))
    return f"{language}  {done:4}/{total}  {100 * done // total:3}%  {name_of(language)}"


def main():
    parser = argparse.ArgumentParser("python -m tests.translations", description=__doc__)
    parser.add_argument("action", choices=["update", "check"])
    parser.add_argument("languages", nargs="*", help="all by default; update starts a new one")
    args = parser.parse_args()
    for language in args.languages:
        if len(language) != 2 or language == "en" or not localedata.exists(language):
            parser.error(f"{language} is not the two-letter code of a language other than English")
        if args.action == "check" and language not in LANGUAGES:
            parser.error(f"there is no {language}.po yet: start it with `update {language}`")
    if args.action == "update" and not args.languages:
        update_template()
    failed = False
    for language in args.languages or LANGUAGES[1:]:
        problems = []
        if args.action == "check":
            problems = checks.problems(language)
            for context, text in checks.missing(language)[:20]:
                print(f"{language}: missing or fuzzy: {context or text!r}")
        else:
            try:
                update(language)
            except ValueError as error:
                problems = [f"left as it was, since part of it cannot be read: {error}"]
        print(*(f"{language}: {problem}" for problem in problems), coverage(language), sep="\n")
        failed |= bool(problems)
    return failed


if __name__ == "__main__":
    sys.exit(main())
