# In the repository's settings, set Pages > Source to "GitHub Actions".
name: Book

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
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --no-self-update --profile minimal --target wasm32-unknown-unknown
      - run: rustup default stable
      - run: cargo learn book --no-open
        env:
          # The book puts this address in its commands for getting the course.
          MDBOOK_OUTPUT__HTML__GIT_REPOSITORY_URL: ${{ github.server_url }}/${{ github.repository }}
      # The guide only warns when it cannot build them.
      - name: Require the live figures
        run: test -s book/book/live-module.js
      - uses: actions/upload-pages-artifact@v4
        with:
          path: book/book

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
