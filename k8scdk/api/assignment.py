"""Attributes of objects. An object's fields are arguments, so assigning to one would change no manifest."""

from __future__ import annotations

from k8scdk.base.places import caller, user_frame
from k8scdk.base.values.capture import capture
from k8scdk.errors import K8sCdkError, UnknownFieldError
from k8scdk.kube.schema.spellings import key_spellings
from k8scdk.synth.constructs.construct import Construct
from k8scdk.synth.records import ObjectRecord, record_of
from k8scdk.synth.render.coercion_rules import rules_for
from k8scdk.synth.render.packing import unpacked

_HOW_TO_CHANGE = "change it with add_merge_patch or add_json_patch"


def no_attribute(name: str, owner: str) -> K8sCdkError:
    """Return the error for treating a field as an attribute."""
    message = f"{name!r} is an argument of {owner}, not an attribute; read it with to_json(), and {_HOW_TO_CHANGE}"
    return UnknownFieldError(message, caller())


def check_assignment(obj: Construct, name: str, value: object) -> None:
    """Refuse an assignment that the user probably expects to see in the manifest."""
    record, cls = record_of(obj), type(obj)
    if not isinstance(record, ObjectRecord) or isinstance(getattr(cls, name, None), property):
        return
    spellings = rules_for(record.kind.schema).spellings if record.kind else key_spellings(["spec", *record.body])
    field = name if name in record.body else spellings.get(name)
    is_users_class = "GVK" not in vars(cls) and not cls.__module__.startswith("k8scdk.")
    if field and not is_users_class:
        raise no_attribute(name, cls.__name__ if record.typed else "ApiObject")
    # A subclass may keep its arguments, and anything else under other names.
    if not is_users_class or (not _is_given(record, field, value) if field else _is_inner_field(obj, record, name)):
        advice = f"{_HOW_TO_CHANGE}, or call the attribute '_{name}' if it is only for your own code"
        raise K8sCdkError(f"{record.title}\n  setting {name!r} would not change the manifest; {advice}", caller())


def _is_inner_field(obj: Construct, record: ObjectRecord, name: str) -> bool:
    """Tell whether code outside the class makes up an attribute that is named like a field of `metadata` or `spec`."""
    if not record.kind or hasattr(obj, name) or user_frame().f_locals.get("self") is obj:
        return False
    fields = rules_for(record.kind.schema).fields
    return any(name in fields[part].spellings for part in ("metadata", "spec") if part in fields)


def _is_given(record: ObjectRecord, field: str, value: object) -> bool:
    try:
        return not hasattr(value, "__next__") and bool(capture(value) == unpacked(record.body).get(field))
    except K8sCdkError:
        return False
