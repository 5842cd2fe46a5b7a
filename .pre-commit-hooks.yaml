- id: msconform-check
  name: msconform check
  description: Find MindSpore settings that a release refuses, in scripts, notebooks, launchers and configs.
  entry: msconform check --skip-unrelated
  language: python
  # pre-commit has no type for Slurm scripts, so the files are chosen by name: these suffixes, or none.
  files: (?i)\.(py|ipynb|sh|bash|slurm|sbatch|ya?ml|json)$|(^|/)[^./]+$
  require_serial: true
