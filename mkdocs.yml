site_name: irdef
site_dir: build/site
strict: true
exclude_docs: "*.py"
hooks: [docs/site_hooks.py]
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn
not_in_nav: findings/*
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
nav:
  - index.md
  - Tutorial:
      - tutorial.md
      - playground.md
  - Guides:
      - Writing a dialect:
          - composing-formats.md
          - hooks.md
          - syntax-hooks.md
          - meanings.md
          - extending.md
          - evolving.md
      - Transforming and running IR:
          - rewriting.md
          - patterns.md
          - conversion.md
          - passes.md
          - running.md
          - accelerator.md
          - weights.md
      - Checking a spec:
          - lint.md
          - proving.md
          - testing.md
          - editors.md
          - ci.md
      - Moving a dialect:
          - from-ods.md
          - importing.md
          - exporting.md
          - from-xdsl.md
  - Reference:
      - The spec language:
          - language.md
          - traits.md
          - expressions.md
          - formats.md
      - Python and the command line:
          - generated.md
          - runtime.md
          - bytecode.md
          - cli.md
          - opt.md
      - Bundled dialects:
          - dialects.md
          - builtin.md
          - stablehlo.md
          - tosa.md
      - What you can rely on:
          - round-trip.md
          - differences.md
          - limits.md
          - performance.md
          - compatibility.md
          - architecture.md
