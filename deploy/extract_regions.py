"""Makes the list of regions' names in each language, from CLDR. Babel's copy leaves them out.

    apt-get install unicode-cldr-core
    .venv/bin/python deploy/extract_regions.py /usr/share/unicode/cldr/common/subdivisions

Run it after extract_places.py, whose regions it names.
"""

import json
import lzma
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

import regex
from babel.languages import get_official_languages

from tgbot.domain.parsing.gazetteer import EXTRACT, REGIONS, country_zones, key_of
from tgbot.languages import LANGUAGES

LARGE = 3000  # thousands of people; a smaller region is named only in its country's languages
SMALL = 400
USE_LETTERS = ("AU", "BR", "CA", "IN")  # as in "Cuiabá, MT"
KINDS = regex.compile(
    r"\b(province|state|region|regione|oblast|krai|republic|county|of|область|краи)\b|省$"
)


def names_in(path):
    found = ElementTree.parse(path).iter("subdivision")
    return {each.get("type"): key_of(each.text.rstrip("¹²³")) for each in found}


def short(name):
    return " ".join(KINDS.sub("", name).split())


def main(folder):
    names = {language: names_in(folder / f"{language}.xml") for language in LANGUAGES}
    tables, *lines = lzma.decompress(EXTRACT.read_bytes()).decode().splitlines()
    people = defaultdict(int, json.loads(tables)["people"])
    regions = {}
    for zones, country, size, code, listed in (line.split("\t") for line in lines):
        for name in listed.strip("|").split("|") if code else ():
            regions[country, short(name)] = zones, int(size), code, listed.split("|")
    rows = []
    for iso in names["en"]:
        country = iso[:2].upper()
        spoken = get_official_languages(country, de_facto=True)
        every = {language: names[language][iso] for language in LANGUAGES if iso in names[language]}
        same = (regions.get((country, short(name))) for name in every.values())
        anywhere = sorted(country_zones().get(country, ()), key=lambda zone: -people[zone])
        zones, size, code, known = next(filter(None, same), (" ".join(anywhere), 0, "", []))
        kept = {name for language, name in every.items() if language in spoken or size >= LARGE}
        kept |= {short(name) for name in kept}
        if code and country in USE_LETTERS:
            kept.add(iso[2:])
        # As a small place's, a name is only ever offered. Many are words, such as "central".
        if zones and (new := sorted(kept - {"", *known})):
            rows.append(f"{zones}\t{country}\t{min(size, SMALL)}\t{code}\t|{'|'.join(new)}|\n")
    packed = lzma.compress(
        "".join(sorted(rows)).encode(), filters=[{"id": lzma.FILTER_LZMA2, "dict_size": 1 << 20}]
    )
    print(f"{len(rows):,} regions in {len(packed):,} bytes")
    REGIONS.write_bytes(packed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
