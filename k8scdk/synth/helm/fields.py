"""Values for fields and for images: where they go, what the app wrote there, and what they may be."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from k8scdk.base.data import FieldPath, Json, Manifest, dig, format_path, leaves, type_name
from k8scdk.base.identity import SECRET_FIELDS, is_secret
from k8scdk.base.issues import unknown_field
from k8scdk.base.masking import Hidden, masked
from k8scdk.errors import K8sCdkError, did_you_mean, some_of
from k8scdk.kube.export.json_schema import for_field
from k8scdk.kube.merge.images import DIGEST, NAME, TAG, Image
from k8scdk.kube.schema.catalog import Schemas
from k8scdk.kube.schema.model import Schema
from k8scdk.kube.schema.pods import image_paths
from k8scdk.kube.schema.required import required_fields
from k8scdk.synth.constructs.protocols import IConstruct
from k8scdk.synth.declared_values import Declaration
from k8scdk.synth.helm.objects import ChartObject
from k8scdk.synth.helm.template import Slot, Templates, literal, lookup
from k8scdk.synth.helm.values import Use, Value, Values

_TEXT = ["string", "integer", "boolean"]
"""What `--set` makes of a text. A fraction is refused, since 1.10 has become 1.1 by then."""

_WHOLE_NUMBER = {"minimum": -(2**53), "maximum": 2**53}
"""A larger number in a values file has lost its last digits."""

_BASE64 = "^([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"


def add_field(
    declaration: Declaration, target: IConstruct, steps: FieldPath, objects: Sequence[ChartObject], values: Values
) -> None:
    """Give one field of an object to a value."""
    obj = _object_for(target, objects, declaration)
    try:
        path, schemas = _resolved(obj, steps)
    except K8sCdkError as error:
        raise obj.error(error.message, declaration.place) from None
    obj.take(path, declaration.place)
    written, (parent, schema) = dig(obj.manifest, *path), schemas[-2:]
    is_needed = isinstance(path[-1], int) or path == ("metadata", "name")
    effect = f"Sets {format_path(path)} of {obj.label}{', in base64' * bool(schema and schema.format == 'byte')}."
    about = str(schema.raw.get("description", "")).partition("\n\n")[0] if schema else ""
    use = Use(
        declaration,
        written,
        _value_schema(schema, written, values),
        f"{effect} {about}".strip(),
        is_needed=is_needed or bool(parent and path[-1] in required_fields(parent)),
        is_secret=_is_secret_field(obj.manifest, path),
    )
    obj.fields[path] = values.add(declaration.name, use)


def _object_for(target: IConstruct, objects: Sequence[ChartObject], declaration: Declaration) -> ChartObject:
    """Return the object that a construct is, or that a high-level one stands for."""
    inside = [obj for obj in objects if obj.is_under(target)]
    found: IConstruct | None = target
    while found is not None:
        if obj := next((obj for obj in inside if obj.construct is found), None):
            return obj
        found = found.node.default_child
    if len(inside) == 1:
        return inside[0]
    paths = some_of(obj.construct.node.path for obj in inside)
    problem = (
        f"holds several objects; pass one of {paths}" if inside else "has no object in the output; pass one that is"
    )
    raise K8sCdkError(f"{target.node.path or 'the app'} {problem}", declaration.place)


def _resolved(obj: ChartObject, steps: FieldPath) -> tuple[FieldPath, list[Schema | None]]:
    """Return a path with an index for each item's name, and the schema of the object and of each step."""
    if steps[0] in ("apiVersion", "kind", "status") or steps == ("metadata",):
        raise K8sCdkError(f"{steps[0]} cannot be a value; name a field such as spec.replicas")
    path: FieldPath = ()
    value: Json = obj.manifest
    schemas = [obj.kind.schema if obj.kind else None]
    for step in steps:
        schema = schemas[-1]
        if isinstance(value, list) or isinstance(step, int) or (value is None and schema and schema.type == "array"):
            step = _index(value, step, path)
        elif not isinstance(value, dict | None):
            raise K8sCdkError(f"{format_path(path)} has the type {type_name(value)}, so it has no fields")
        elif schema and schema.types and not (schema.open or schema.step(step) or step in (value or ())):
            raise K8sCdkError(str(unknown_field((*path, step), schema.properties)))
        path, value = (*path, step), dig(value, step)
        schemas.append(schema and schema.step(step))
    return path, schemas


def _index(items: Json, step: str | int, path: FieldPath) -> int:
    names = [str(dig(item, "name")) for item in items] if isinstance(items, list) else []
    if isinstance(step, str) and step in names:
        return names.index(step)
    if str(step).isdecimal() and int(step) < len(names):
        return int(step)
    named = [name for name in names if name != "None"]
    otherwise = f"the names are {some_of(named)}" if named else "give an index that it has, or make all of it the value"
    raise K8sCdkError(f"{format_path(path)} has no item {step!r}; {did_you_mean(str(step), named, otherwise)}")


def _value_schema(schema: Schema | None, written: Json, values: Values) -> Manifest:
    """Return the field's own schema, or else the type of what the app wrote."""
    node = for_field(schema, values.definitions) if schema else {}
    if not (schema and schema.types) and written is not None:
        node["type"] = "number" if type(written) in (int, float) else type_name(written)
    if schema and schema.format == "byte":
        return node | {"pattern": _BASE64}
    is_free_text = node.get("type") == "string" and node.keys().isdisjoint(("enum", "format", "pattern"))
    return node | {"type": _TEXT, **_WHOLE_NUMBER} if is_free_text else node


def _is_secret_field(manifest: Manifest, path: FieldPath) -> bool:
    shown = masked(manifest)
    parts = [dig(shown, *path[:end]) for end in range(len(path))] + [leaf for _, leaf in leaves(dig(shown, *path))]
    return (is_secret(manifest) and path[0] in SECRET_FIELDS) or any(isinstance(part, Hidden) for part in parts)


def field_slot(value: Value, templates: Templates) -> Slot:
    """Return what a template writes for a field that a value sets."""
    given = expression = lookup(value.name)
    if value.is_withheld:
        expression = f"(required {literal(f'set {value.name}, which is secret and has no default')} {given})"
    types = [use.schema.get("type") for use in value.uses]
    if any(one in (_TEXT, _TAG["type"]) for one in types):
        expression = templates.call("text", expression)
    return Slot(expression, None if value.is_required or value.is_withheld else f'(not (kindIs "invalid" {given}))')


def incomplete_parents(obj: ChartObject) -> Iterator[K8sCdkError]:
    """Yield an error for each value that would make a map without its required fields."""
    for path, value in obj.fields.items():
        schema = obj.kind.schema if obj.kind else None
        for end, step in enumerate(path):
            if schema and dig(obj.manifest, *path[:end]) is None:
                given = {other[end] for other in obj.fields if other[:end] == path[:end]}
                if missing := [name for name in required_fields(schema) if name not in given]:
                    parent = format_path(path[:end])
                    problem = f"the value {value.name!r} would make {parent} without {some_of(missing)}"
                    yield obj.error(f"{problem}; write {parent} in the app, or make all of it the value", value.place)
            schema = schema and schema.step(step)


_TAG: Manifest = {"type": ["string", "integer"], "pattern": f"^({TAG.pattern})?$", **_WHOLE_NUMBER, "minimum": 0}
_DIGEST = {"type": "string", "pattern": f"^({DIGEST.pattern})?$"}


def add_image(
    declaration: Declaration,
    wanted: str,
    objects: Sequence[ChartObject],
    schemas: Schemas,
    values: Values,
    templates: Templates,
) -> None:
    """Give each use of an image to three values: its repository, its tag and its digest."""
    images = [
        (obj, path, Image.parse(dig(obj.manifest, *path)))
        for obj in objects
        for path in image_paths(obj.manifest, obj.kind, schemas)
    ]
    found = [(obj, path, image) for obj, path, image in images if image.fits(Image.parse(wanted))]
    names = sorted({image.name for _, _, image in images})
    if not found:
        hint = did_you_mean(wanted, names, f"the images are {some_of(names)}" if names else "there are no containers")
        raise K8sCdkError(f"no container has the image {wanted!r}; {hint}", declaration.place)
    image, *others = distinct = list(dict.fromkeys(image for _, _, image in found))
    if others:
        problem = f"the value {declaration.name!r} has no one default, since the app uses {some_of(distinct)}"
        raise K8sCdkError(f"{problem}; use one, or pass the image with its tag", declaration.place)
    name, unexplained = declaration.name, declaration._replace(description=None)
    # The app may have a placeholder in the name, for another program to fill in.
    repository = {"type": "string", "pattern": f"^{NAME.pattern}$" if NAME.fullmatch(image.name) else "."}
    parts = {
        "repository": Use(declaration, image.name, repository, "The image, without its tag.", is_needed=True),
        "tag": Use(unexplained, image.tag or None, _TAG, "Its tag. In a file, put it in quotes."),
        "digest": Use(unexplained, image.digest or None, _DIGEST, "Its digest, which wins over the tag."),
    }
    if any(values.add(f"{name}.{key}", use).is_withheld for key, use in parts.items()):
        problem = "this image's name holds a decrypted value, which would be a default in values.yaml"
        raise K8sCdkError(f"{problem}; use add_field for the whole image", declaration.place)
    given = f'"name" {literal(name)} "image" {lookup(name)} "tag" {literal(image.tag)} "digest" {literal(image.digest)}'
    for obj, path, _ in found:
        obj.take(path, declaration.place)
        obj.slots[path] = Slot(templates.call("image", f"(dict {given})"))
