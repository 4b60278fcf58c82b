- id: irdef-lint
  name: irdef lint
  description: Report every finding in irdef specs
  entry: irdef lint
  language: python
  files: \.irdef$
  require_serial: true  # one run, so that a use in one spec counts for another
- id: irdef-fmt
  name: irdef fmt
  description: Give irdef specs the standard layout
  entry: irdef fmt
  language: python
  files: \.irdef$
