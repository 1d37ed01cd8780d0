"""What the API server makes of a built-in object before it checks it. No schema says this.

`with_defaults` is what happens to every object that is sent. `as_created` adds what only a new one gets.
"""

from k8scdk.kube.validation.defaults.creation import as_created
from k8scdk.kube.validation.defaults.walk import with_defaults

__all__ = ["as_created", "with_defaults"]
