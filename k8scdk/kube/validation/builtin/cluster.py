"""Namespaces, leases, aggregated APIs, certificate requests and trust bundles."""

from __future__ import annotations

from collections.abc import Iterable

from k8scdk.base.data import Manifest, dig
from k8scdk.base.issues import Code, Issue, prefixed
from k8scdk.kube.validation.builtin.rules import (
    NOT_NEGATIVE,
    POSITIVE,
    REQUIRED,
    Findings,
    between,
    each,
    fields,
    forbidden,
    missing,
    not_empty,
    one_of,
    required,
    unique,
    wrong,
)
from k8scdk.kube.validation.builtin.scalars import (
    DNS_SUBDOMAIN,
    PORT,
    PREFIXED_NAME,
    SERVICE_NAME,
    base64_bytes,
    matching,
)
from k8scdk.kube.validation.metadata import STANDARD_FINALIZERS


def _finalizer(name: str) -> Iterable[Issue]:
    return () if name in STANDARD_FINALIZERS else PREFIXED_NAME(name)


NAMESPACE = fields(spec=fields(finalizers=each(_finalizer)))

LEASE = fields(spec=fields(leaseDurationSeconds=POSITIVE, leaseTransitions=NOT_NEGATIVE))


def _named_for_its_api(manifest: Manifest) -> Findings:
    expected = ".".join(dig(manifest, "spec", field, default="") for field in ("version", "group"))
    if dig(manifest, "metadata", "name") != expected:
        yield wrong("metadata.name", "must be the version, a dot and the group", f"use {expected!r}")


def _service_fields_agree(spec: Manifest) -> Findings:
    trust = ("caBundle", "insecureSkipTLSVerify")
    if not spec.get("group") and spec.get("version") != "v1":
        yield missing("group", "unless version is v1")
    if "service" not in spec:
        yield from (forbidden(name, "without a service") for name in trust if spec.get(name))
    else:
        yield from one_of(*trust, optional=True, by_value=True)(spec)


API_SERVICE = fields(
    _named_for_its_api,
    spec=required(
        fields(
            _service_fields_agree,
            group=DNS_SUBDOMAIN,
            version=required(SERVICE_NAME),
            groupPriorityMinimum=required(between(1, 20000)),
            versionPriority=required(between(1, 1000)),
            service=fields(name=REQUIRED, namespace=REQUIRED, port=PORT),
        )
    ),
)


def _pem_request(encoded: str) -> Findings:
    if b"-----BEGIN CERTIFICATE REQUEST-----" not in base64_bytes(encoded):
        yield wrong((), "is not a certificate request", "give the base64 of a PEM 'CERTIFICATE REQUEST'", Code.FORMAT)


_SIGNER = matching(r"[-a-z0-9]+(\.[-a-z0-9]+)+/[-a-z0-9.]+", "a signer's name", "example.com/signer")

SIGNING_REQUEST = fields(
    spec=required(
        fields(
            request=required(_pem_request),
            signerName=required(_SIGNER),
            usages=required(each(not_empty, unique())),
            expirationSeconds=between(600),
        )
    )
)


def _named_for_its_signer(manifest: Manifest) -> Iterable[Issue]:
    name, signer = dig(manifest, "metadata", "name", default=""), dig(manifest, "spec", "signerName")
    prefix = f"{signer.replace('/', ':')}:" if signer else ""
    if name and not name.startswith(prefix):
        return [wrong("metadata.name", "must start with the signer's name", f"start it with {prefix!r}")]
    return prefixed(("metadata", "name"), DNS_SUBDOMAIN(name.removeprefix(prefix)) if name else ())


def _pem_certificates(text: str) -> Findings:
    if "-----BEGIN CERTIFICATE-----" not in text:
        yield wrong((), "holds no certificate", "give PEM 'CERTIFICATE' blocks, not their base64", Code.FORMAT)


TRUST_BUNDLE = fields(
    _named_for_its_signer, spec=required(fields(signerName=_SIGNER, trustBundle=required(_pem_certificates)))
)
