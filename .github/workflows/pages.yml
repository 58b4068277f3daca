# Publishes the course at https://OWNER.github.io/REPOSITORY/. docs/site.md has the steps for a fork.
name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest  # has Python and npm
    steps:
      - uses: actions/checkout@v5
      - run: pipx run uv run --locked --no-dev --extra site tensorkit site _site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
