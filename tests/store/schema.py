"""What is stored, described by its stored names alone, so that renaming a class changes nothing."""

import dataclasses
import json
from pathlib import Path

import msgspec
from msgspec import inspect

from engine.phases import PHASES, Phase
from tgbot.domain.documents import FinishedGame, LabelHolder, Record, Standings
from tgbot.domain.inputs import Input
from tgbot.domain.state import Person, Room
from tgbot.store.mailboxes import Envelope
from tgbot.store.messages import DesiredMessage, SentMessage

SAMPLES = Path(__file__).with_name("samples")
# Every type that is given to the codec. The samples use these names, so they never change.
STORED = {
    "room": Room,
    "person": Person,
    "input": Input,
    "outbox": list[Envelope],
    "poster": DesiredMessage,
    "shown": SentMessage,
    "record": Record,
    "standings": Standings,
    "label": LabelHolder,
    "game": FinishedGame,
}


def read_sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


def in_full(value):
    """As plain JSON, with the defaults that the codec leaves out."""
    if isinstance(value, msgspec.Struct):
        config, fields = value.__struct_config__, msgspec.structs.fields(value)
        tag = {config.tag_field: config.tag} if config.tag_field else {}
        return tag | {field.encode_name: in_full(getattr(value, field.name)) for field in fields}
    if dataclasses.is_dataclass(value):
        return {f.name: in_full(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, dict):
        return {str(key): in_full(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        items = [in_full(item) for item in value]
        return items if isinstance(value, list | tuple) else sorted(items)
    return msgspec.to_builtins(value)


def as_far_as(now, then):
    """`now` without the fields that were added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict) and then:
        return {name: as_far_as(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and then:
        return list(map(as_far_as, now, then))
    return now


def describe():
    """The type and the default at each path into the stored data."""
    described = {}
    for name, kind in STORED.items():
        _describe(inspect.type_info(kind), name, described)
    return dict(sorted(described.items()))


def _describe(kind, path, described):
    described[path] = _type(kind, path, described)


def _type(kind, path, described):
    """Adds the parts of `kind` to `described`, and returns its own description."""
    match kind:
        case inspect.UnionType(types=types):
            return " | ".join(sorted(_type(each, path, described) for each in types))
        case inspect.CustomType(cls=cls) if cls is Phase:
            phases = [(f"{path}<{tag}>", inspect.type_info(cls)) for tag, cls in PHASES.items()]
            for at, phase in phases:
                _describe(phase, at, described)
            return "phase"
        case inspect.EnumType(cls=cls):
            return "one of " + " ".join(sorted(str(member.value) for member in cls))
        case inspect.LiteralType(values=values):
            return "one of " + " ".join(sorted(map(str, values)))
        case (
            inspect.NamedTupleType(fields=fields)
            | inspect.StructType(fields=fields, array_like=True)
        ):
            for place, field in enumerate(fields):
                _field(field, f"{path}[{place}]", described)
            return "array"
        case (
            inspect.StructType(fields=fields)
            | inspect.DataclassType(fields=fields)
            | inspect.TypedDictType(fields=fields)
        ):
            tag = f"<{kind.tag_field}={kind.tag}>" if getattr(kind, "tag_field", None) else ""
            for field in fields:
                _field(field, f"{path}{tag}.{field.encode_name}", described)
            return f"object{tag}"
        case inspect.TupleType(item_types=items):
            for place, item in enumerate(items):
                _describe(item, f"{path}[{place}]", described)
            return "array"
        case inspect.CollectionType(item_type=item):
            _describe(item, f"{path}[]", described)
            return "array"
        case inspect.DictType(key_type=key, value_type=value):
            _describe(value, f"{path}{{}}", described)
            return f"map by {_type(key, path, described)}"
    return type(kind).__name__.removesuffix("Type").lower()


def _field(field, path, described):
    _describe(field.type, path, described)
    if field.default_factory is not msgspec.NODEFAULT:
        described[path] += " = " + json.dumps(in_full(field.default_factory()), sort_keys=True)
    elif field.default is not msgspec.NODEFAULT:
        described[path] += " = " + json.dumps(in_full(field.default), sort_keys=True)
