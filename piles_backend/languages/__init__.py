"""English, Spanish, German and French. docs/languages.md says how text gets translated."""
