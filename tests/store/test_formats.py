"""What a release stored keeps its meaning, and what is stored changes only with the format."""

import json

import pytest

from tests.store import freeze
from tests.store.released import check_whole
from tests.store.schema import describe, read_sample
from tgbot.store import codec

RELEASED = read_sample("values-1")


def name_of(value):
    return json.loads(value["stored"])["data"].get("type", "") if value["kind"] == "input" else ""


def each(values):
    return pytest.mark.parametrize("value", values, ids=lambda v: v["kind"] + name_of(v))


@each(RELEASED["whole"])
def test_a_released_value_is_read_whole(value):
    check_whole(value["stored"].encode(), value["kind"], value["means"])


@each(RELEASED["minimal"])
def test_a_field_that_was_left_out_still_has_its_released_default(value):
    """Defaults are not stored, so a new one would change people's settings and games."""
    check_whole(value["stored"].encode(), value["kind"], value["means"])


@pytest.mark.parametrize("number", range(1, freeze.LAST_RELEASED_FORMAT + 1))
def test_no_released_enum_value_is_gone(number):
    def enums(described):
        listed = (each.partition("one of ")[2].partition(" = ")[0] for each in described.values())
        return {frozenset(values.split()) for values in listed if values}

    now = enums(describe())
    for then in enums(read_sample(f"types-{number}")):
        assert any(then <= values for values in now), then


def test_the_stored_types_are_those_frozen_for_this_format():
    assert describe() == read_sample(f"types-{codec.FORMAT}"), (
        "What is stored has changed. If this format is released, raise FORMAT and add a migration. "
        "Then run: python -m tests.store.freeze"
    )


def test_only_an_unreleased_format_can_be_frozen(monkeypatch, tmp_path):
    monkeypatch.setattr(freeze, "SAMPLES", tmp_path)
    monkeypatch.setattr(freeze, "LAST_RELEASED_FORMAT", codec.FORMAT)
    with pytest.raises(SystemExit, match="is released"):
        freeze.freeze(types_only=True)
    assert not list(tmp_path.iterdir())

    monkeypatch.setattr(freeze, "LAST_RELEASED_FORMAT", codec.FORMAT - 1)
    snapshot = tmp_path / f"types-{codec.FORMAT}.json"
    snapshot.write_text("{}")
    freeze.freeze(types_only=True)
    assert json.loads(snapshot.read_text()) == describe()
