site_name: k8scdk
theme:
  name: readthedocs
  highlightjs: false

validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            # The source does not spell out the `__init__` of an attrs class. tests/repository checks the arguments.
            docstring_options: {warn_unknown_params: false, warn_missing_types: false}
            docstring_section_style: list
            extensions: [tools/plus_reference.py]
            filters: ["!^_", "^__init_subclass__$"]
            members_order: source
            merge_init_into_class: true
            show_bases: true
            show_root_full_path: false
            show_root_heading: true
            show_source: false

nav:
  - index.md
  - Start:
      - tutorial.md
      - migrating.md
      - migrating-plus.md
      - convert.md
  - Guides:
      - apps.md
      - plus.md
      - importing.md
      - yaml.md
      - helm.md
      - patches.md
      - merging.md
      - rules.md
      - environments.md
      - secrets.md
      - validation.md
      - checks.md
      - diff.md
      - apply.md
      - rollouts.md
      - history.md
      - destroy.md
      - gitops.md
      - crds.md
      - libraries.md
      - charts.md
  - Reference:
      - commands.md
      - projects.md
      - bindings.md
      - builtin-rules.md
      - updates.md
      - versions.md
      - schema-export.md
      - limits.md
      - performance.md
      - architecture.md
  - API:
      - api/apps.md
      - api/plus.md
      - api/patches.md
      - api/values.md
      - api/checks.md
      - api/crd.md
      - api/tree.md
      - api/structs.md
