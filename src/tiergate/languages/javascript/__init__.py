"""JavaScript and TypeScript, with or without JSX."""
