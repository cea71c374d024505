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
            extensions: [docs/public_names.py]
            inherited_members: [pieces, routes, size, square_at]
            filters: ["!^_"]
            merge_init_into_class: true
            separate_signature: true
            show_attribute_values: false
            show_bases: false
            show_signature_annotations: true
            show_source: false
nav:
  - Start:
      - index.md
      - installing.md
  - Play:
      - checkers.md
      - connect-four.md
      - othello.md
      - hex.md
      - course-games.md
      - heap-games.md
      - your-own-game.md
      - grid-games.md
      - strategies.md
      - engines.md
  - Teach:
      - classroom.md
      - grading.md
      - tournaments.md
      - search-pictures.md
      - theory.md
      - partizan.md
  - Build a frontend:
      - frontends.md
      - web-app.md
      - pictures.md
      - saving.md
      - languages.md
  - Analyse:
      - analysis.md
      - solving.md
      - margins.md
      - endgames.md
      - game-trees.md
      - pdn.md
      - game-files.md
  - Train:
      - learning.md
  - The project:
      - benchmarks.md
      - architecture.md
      - api.md
