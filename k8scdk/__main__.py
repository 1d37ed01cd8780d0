"""`python -m k8scdk`."""

from k8scdk.cli.main import main

raise SystemExit(main())
