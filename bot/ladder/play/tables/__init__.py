"""Games that people join: the lobby, and entering a finishing order."""
