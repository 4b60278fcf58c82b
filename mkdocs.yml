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
  - tutorial.md
  - playground.md
  - Guides:
      - from-ods.md
      - importing.md
      - extending.md
      - evolving.md
      - exporting.md
      - from-xdsl.md
      - composing-formats.md
      - syntax-hooks.md
      - rewriting.md
      - running.md
      - meanings.md
      - accelerator.md
      - testing.md
      - editors.md
      - ci.md
  - Reference:
      - language.md
      - formats.md
      - generated.md
      - runtime.md
      - builtin.md
      - weights.md
      - bytecode.md
      - stablehlo.md
      - dialects.md
      - tosa.md
      - cli.md
      - opt.md
      - lint.md
  - Promises and limits:
      - round-trip.md
      - differences.md
      - limits.md
      - performance.md
      - compatibility.md
  - architecture.md
