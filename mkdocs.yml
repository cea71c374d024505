site_name: combgames
site_description: Two-player games of perfect information, in Python
strict: true
exclude_docs: "*.py"
validation:
  omitted_files: warn
  anchors: warn
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: brown
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: brown
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 2 }
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            inherited_members: [pieces, routes, size, square_at]
            filters: ["!^_"]
            merge_init_into_class: true
            separate_signature: true
            show_attribute_values: false
            show_bases: false
            show_signature_annotations: true
            show_source: false
nav:
  - index.md
  - Games:
      - heap-games.md
      - tictactoe.md
      - checkers.md
      - your-own-game.md
  - Playing well:
      - strategies.md
      - solving.md
      - theory.md
  - Frontends and files:
      - frontends.md
      - pictures.md
      - saving.md
      - pdn.md
  - Teaching:
      - grading.md
      - tournaments.md
      - search-pictures.md
  - The project:
      - benchmarks.md
      - architecture.md
      - api.md
