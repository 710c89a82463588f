"""Ways of answering that several cogs share: forms, pickers, previews, charts and files."""
