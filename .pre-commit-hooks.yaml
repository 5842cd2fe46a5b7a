- id: msconform-check
  name: msconform check
  description: Find MindSpore settings that a release refuses, in scripts, notebooks, launchers and configs.
  entry: msconform check --skip-unrelated
  language: python
  types_or: [python, jupyter, shell, yaml, json]
  require_serial: true
