site_name: tdauc
site_description: Learn the time-dependent AUC, and compute it exactly or fast.
hooks: [docs_build/hooks.py]

nav:
  - Home: index.md
  - Learn:
      - learn/ranking.md
      - learn/censoring.md
      - learn/ties.md
      - learn/competing.md
      - learn/transitions.md
      - learn/integration.md
      - learn/uncertainty.md
      - learn/limits.md
  - Explorer: explorer.md
  - How to:
      - how-to/validate.md
      - how-to/check.md
      - how-to/disagreement.md
      - how-to/move.md
  - Reference:
      - reference/definitions.md
      - reference/intervals.md
      - reference/calibration.md
      - reference/concordance.md
      - reference/estimators.md
      - reference/results.md
      - reference/tools.md
      - reference/commands.md
      - reference/files.md
      - reference/pitfalls.md
      - reference/packages.md
      - reference/benchmarks.md
      - reference/limits.md
      - reference/contributing.md

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features: [content.code.copy, navigation.footer, navigation.tabs]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to light}

extra_css: [vendor/katex/katex.min.css, assets/site.css]
extra_javascript: [{path: assets/main.js, type: module}]

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.arithmatex: {generic: true}
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            docstring_section_style: list
            docstring_options: {warn_missing_types: false, warn_unknown_params: false}
            filters: ["!^_"]
            heading_level: 3
            members_order: source
            separate_signature: true
            show_bases: false
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false
