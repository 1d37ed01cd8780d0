"""Converting a cdk8s Python project: a plan is made in full before any file changes."""
