"""Time zones, and which one a person means by a city, a country or an offset.

A zone is an IANA name, or a fixed offset written like `UTC+05:30`.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from zoneinfo import ZoneInfo

import regex
from babel import Locale, UnknownLocaleError

COMMON_ZONES = (
    "America/Los_Angeles",
    "America/Mexico_City",
    "America/Chicago",
    "America/Bogota",
    "America/New_York",
    "America/Caracas",
    "America/Santiago",
    "America/Argentina/Buenos_Aires",
    "Europe/London",
    "Europe/Madrid",
    "Asia/Kolkata",
    "Australia/Sydney",
)

_LANGUAGES = ("en", "es")
_MOST_MATCHES = 8
_LONGEST_QUERY = 80

# What neither IANA nor CLDR names. These zones also lead the list of their country's zones.
_OTHER_NAMES = {
    "Europe/Madrid": "Barcelona, Valencia, Sevilla, Seville, Zaragoza, Málaga, Bilbao, Murcia, "
    "Alicante, Córdoba, Granada, Valladolid, Vigo, Palma, Mallorca, Mérida, CET, CEST",
    "Atlantic/Canary": "Canary Islands, Islas Canarias, Tenerife, Las Palmas, Gran Canaria",
    "Europe/London": "UK, England, Inglaterra, Scotland, Escocia, Wales, Gales, Britain, "
    "Great Britain, Manchester, Birmingham, Liverpool, Edinburgh, Edimburgo, Glasgow, BST",
    "Europe/Lisbon": "Porto, Oporto",
    "Europe/Paris": "Lyon, Marseille, Marsella",
    "Europe/Berlin": "Munich, Hamburg, Hamburgo, Frankfurt, Cologne, Colonia",
    "Europe/Rome": "Milan, Naples, Nápoles, Turin",
    "Europe/Amsterdam": "Holland, Holanda, Rotterdam",
    "Europe/Zurich": "Geneva, Ginebra",
    "Europe/Kyiv": "Kharkiv, Lviv, Odesa",
    "Europe/Moscow": "Saint Petersburg, St Petersburg, San Petersburgo, MSK",
    "Europe/Istanbul": "Ankara",
    "America/New_York": "NYC, NY, Washington, Washington DC, Boston, Philadelphia, Filadelfia, "
    "Miami, Orlando, Atlanta, Florida, Eastern, ET, EST, EDT",
    "America/Chicago": "Houston, Dallas, Austin, San Antonio, Minneapolis, New Orleans, Texas, "
    "Central, CT, CST, CDT",
    "America/Denver": "Salt Lake City, Colorado, Mountain, MT, MST, MDT",
    "America/Los_Angeles": "LA, San Francisco, San Diego, San José, Seattle, Portland, Las Vegas, "
    "California, Washington, Pacific, PT, PST, PDT",
    "America/Phoenix": "Arizona",
    "America/Anchorage": "Alaska",
    "Pacific/Honolulu": "Hawaii, Hawái",
    "America/Toronto": "Ottawa, Quebec",
    "America/Edmonton": "Calgary",
    "America/Vancouver": "British Columbia",
    "America/Mexico_City": "CDMX, Guadalajara, Puebla, Querétaro, León",
    "America/Costa_Rica": "San José",
    "America/El_Salvador": "San Salvador",
    "America/Puerto_Rico": "San Juan",
    "America/Bogota": "Medellín, Cali, Barranquilla, Cartagena",
    "America/Caracas": "Maracaibo, Valencia",
    "America/Guayaquil": "Quito",
    "America/Lima": "Arequipa, Cusco",
    "America/La_Paz": "Santa Cruz, Cochabamba",
    "America/Santiago": "Santiago de Chile, Valparaíso",
    "America/Argentina/Buenos_Aires": "La Plata, Mar del Plata",
    "America/Sao_Paulo": "Rio, Rio de Janeiro, Brasilia, Belo Horizonte",
    "Africa/Johannesburg": "Cape Town, Ciudad del Cabo",
    "Asia/Dubai": "Abu Dhabi, UAE",
    "Asia/Karachi": "Lahore, Islamabad",
    "Asia/Kolkata": "Mumbai, Bombay, Delhi, New Delhi, Nueva Delhi, Bangalore, Bengaluru, "
    "Chennai, Hyderabad, IST",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Asia/Shanghai": "Beijing, Pekín, Shenzhen, Guangzhou",
    "Asia/Seoul": "Korea, Corea",
    "Asia/Tokyo": "Osaka, Kyoto, JST",
    "Australia/Sydney": "AEST, AEDT",
    "Australia/Adelaide": "South Australia",
    "Australia/Brisbane": "Queensland, Gold Coast",
    "Australia/Perth": "Western Australia",
    "Pacific/Auckland": "Wellington",
    "UTC": "UTC, GMT, Etc/UTC, Etc/GMT",
}
_OTHER_COUNTRY_NAMES = {"US": "US, USA, EEUU, EUA, United States of America"}

_OFFSET = regex.compile(r"(?:utc|gmt)?([+-])([0-9]{1,2})(?::?([0-5][0-9])|[.,](5|75))?h?")


@lru_cache(maxsize=1024)
def tzinfo_of(zone: str) -> tzinfo:
    if zone == "UTC":
        return UTC
    minutes = _typed_offset(zone)
    return ZoneInfo(zone) if minutes is None else timezone(timedelta(minutes=minutes))


def find_zones(text: str) -> list[str]:
    """The zones that `text` may mean, the likeliest first."""
    text = text.strip()[:_LONGEST_QUERY]
    if (minutes := _typed_offset(text)) is not None:
        sign = "-" if minutes < 0 else "+"
        hours, rest = divmod(abs(minutes), 60)
        return [f"UTC{sign}{hours:02}:{rest:02}" if minutes else "UTC"]
    index, key = _index(), _key(text)
    if key in index:
        return _one_per_clock(index[key])
    # In "Córdoba, Argentina" the country settles which city, or stands in for an unknown one.
    city, _, country = map(_key, text.partition(","))
    if country in index:
        both = [zone for zone in index.get(city, ()) if zone in index[country]]
        return _one_per_clock(both or index[country])
    if len(city) < 3 or regex.search(r"\d", city):
        return []
    near = sorted((name for name in index if name.startswith(city)), key=len)
    near = near or get_close_matches(city, index, n=_MOST_MATCHES, cutoff=0.8)
    return _one_per_clock(zone for name in near for zone in index[name])


def zone_label(zone: str, language: str) -> str:
    """The zone's city in that language, or a short offset such as `UTC+5:30`."""
    if zone.startswith("UTC"):
        return regex.sub(r"(?<=[+-])0|:00", "", zone)
    try:
        names = Locale.parse(language.replace("-", "_")).time_zones
    except (ValueError, UnknownLocaleError):
        return _city(zone)
    return str(names.get(zone, {}).get("city", _city(zone)))


def _typed_offset(text: str) -> int | None:
    """Minutes east of Greenwich."""
    compact = regex.sub(r"[\p{Pd}\u2212]", "-", "".join(text.lower().split()))
    if compact.startswith("etc/gmt"):  # IANA's own offsets have their signs reversed
        compact = compact.removeprefix("etc/").translate(str.maketrans("+-", "-+"))
    found = _OFFSET.fullmatch(compact)
    if not found:
        return None
    sign, hours, minutes, fraction = found.groups("0")
    size = 60 * int(hours) + int(minutes) + round(60 * float(f"0.{fraction}"))
    offset = -size if sign == "-" else size
    return offset if -12 * 60 <= offset <= 14 * 60 else None


def _one_per_clock(zones: Iterable[str]) -> list[str]:
    """Zones that agree in winter and in summer are no choice worth asking about."""
    # Any year will do that is late enough to follow the present rules.
    seasons = datetime(2040, 1, 15), datetime(2040, 7, 15)
    first: dict[tuple[timedelta | None, ...], str] = {}
    for zone in zones:
        first.setdefault(tuple(map(tzinfo_of(zone).utcoffset, seasons)), zone)
        if len(first) == _MOST_MATCHES:
            break
    return list(first.values())


@cache
def _index() -> dict[str, tuple[str, ...]]:
    index: dict[str, tuple[str, ...]] = {}
    for name, zones in _names():
        key = _key(name)
        index[key] = tuple(dict.fromkeys((*index.get(key, ()), *zones)))
    return index


def _names() -> Iterator[tuple[str, list[str]]]:
    for zone, names in _OTHER_NAMES.items():
        yield from ((name, [zone]) for name in names.split(", "))

    countries: dict[str, list[str]] = {}
    for country, _, zone, *_ in _iana_rows("zone.tab"):
        countries.setdefault(country, []).append(zone)
    territories = [Locale(language).territories for language in _LANGUAGES]
    for country, zones in countries.items():
        zones.sort(key=lambda zone: (zone not in COMMON_ZONES, zone not in _OTHER_NAMES))
        yield from ((names[country], zones) for names in territories if country in names)
    for country, names in _OTHER_COUNTRY_NAMES.items():
        yield from ((name, countries[country]) for name in names.split(", "))

    current = dict.fromkeys(zone for zones in countries.values() for zone in zones)
    cities = [Locale(language).time_zones for language in _LANGUAGES]
    for zone in current:
        translations = (names.get(zone, {}).get("city") for names in cities)
        yield from ((name, [zone]) for name in (zone, _city(zone), *translations) if name)

    for _, zone, former in _iana_rows("tzdata.zi", starting="L "):
        if zone in current and former not in current and "/" in former:
            yield former, [zone]
            if former.startswith(("America/", "Asia/", "Europe/", "Australia/Canberra")):
                yield _city(former), [zone]


def _iana_rows(file: str, starting: str = "") -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(file).read_text("utf-8").splitlines()
    return [line.split() for line in lines if line.startswith(starting) and line[:1].isalpha()]


def _city(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
