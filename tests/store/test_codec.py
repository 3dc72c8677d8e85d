import pytest

from tgbot.domain.documents import Record
from tgbot.store import codec


def test_older_data_passes_through_each_migration_in_turn(monkeypatch):
    stored = b'{"format":1,"data":{"nickname":"Ana","won":2}}'
    monkeypatch.setattr(codec, "FORMAT", 3)
    monkeypatch.setitem(codec.MIGRATIONS, 1, lambda _, data: data | {"name": data["nickname"]})
    monkeypatch.setitem(codec.MIGRATIONS, 2, lambda _, data: data | {"best": data["won"]})

    assert codec.decode(stored, Record) == Record("Ana", best=2)


def test_every_older_format_has_a_migration():
    assert sorted(codec.MIGRATIONS) == list(range(1, codec.FORMAT))


def test_newer_data_is_refused_rather_than_called_damaged():
    with pytest.raises(codec.NewerFormatError):
        codec.decode(b'{"format":%d,"anything":[]}' % (codec.FORMAT + 1), Record)


@pytest.mark.parametrize(
    "stored", [b"", b"\xff", b"[]", b'{"format":0,"data":{}}', b'{"format":1,"data":{"name":5}}']
)
def test_anything_else_is_unreadable(stored):
    with pytest.raises(codec.UnreadableError):
        codec.decode(stored, Record)
