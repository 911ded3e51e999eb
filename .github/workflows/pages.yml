# Publishes the static site. First choose "GitHub Actions" under Settings > Pages: see docs/site.md.
name: Pages
on:
  push:
    branches: [main]
  workflow_dispatch:
permissions:
  contents: read
concurrency: pages
jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y bzip2 curl git
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
      - name: Build the site, with any games in site-games/
        shell: bash
        run: |
          with=()
          if [[ -d site-games ]]; then
            for file in site-games/*; do scripts/run --library build/site-library import "$file"; done
            with=(--with build/site-library)
          fi
          scripts/site "${with[@]}"
      - uses: actions/upload-pages-artifact@v4
        with: { path: build/site }
  deploy:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
