"""The translators' tools: see docs/languages.md."""
