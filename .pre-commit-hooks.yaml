# Both run on every commit: pre-commit does not report a deleted .proto file, and a
# style or the settings may change the output too.
- id: protostyle
  name: protostyle generate
  description: Regenerate the Python modules that [tool.protostyle] describes
  entry: protostyle generate
  language: python
  pass_filenames: false
  always_run: true

- id: protostyle-check
  name: protostyle generate --check
  description: Fail if the Python modules that [tool.protostyle] describes are stale
  entry: protostyle generate --check
  language: python
  pass_filenames: false
  always_run: true
