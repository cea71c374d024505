# Zensical builds the site from this file: `zensical serve`, or `zensical build`.
site_name: combgames
site_description: Two-player games of perfect information, in Python
strict: true
theme:
  font: false
  features: [content.code.copy, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: brown
      accent: deep orange
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: brown
      accent: deep orange
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            heading_level: 3
            inherited_members:
              [bits, board, diagram, from_diagram, grid, moves_for, pieces, routes, size, square_at]
            members_order: source
            filters: ["!^_"]
            merge_init_into_class: true
            separate_signature: true
            show_attribute_values: false
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
nav:
  - index.md
  - Start:
      - installing.md
      - tutorial.md
      - basics.md
  - Pick a game:
      - checkers.md
      - connect-four.md
      - othello.md
      - hex.md
      - course-games.md
      - heap-games.md
      - your-own-game.md
      - grid-games.md
  - Write a bot:
      - strategies.md
      - grading.md
      - tournaments.md
      - engines.md
      - learning.md
  - Analyse:
      - analysis.md
      - solving.md
      - margins.md
      - endgames.md
  - Teach:
      - classroom.md
      - search-pictures.md
      - theory.md
      - partizan.md
  - Build a frontend:
      - frontends.md
      - web-app.md
      - pictures.md
      - languages.md
  - Save games:
      - saving.md
      - game-files.md
      - game-trees.md
  - Reference:
      - api.md
      - benchmarks.md
      - architecture.md
