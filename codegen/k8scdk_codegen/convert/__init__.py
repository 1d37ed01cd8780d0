"""`k8scdk convert`: manifests in, the text of an app out. Start at `app`."""
