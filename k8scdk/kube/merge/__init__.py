"""Strategic merge patches on plain data, for built-in kinds and custom resources alike."""

from k8scdk.kube.merge.patching import merge_into, strategic_merge

__all__ = ["merge_into", "strategic_merge"]
