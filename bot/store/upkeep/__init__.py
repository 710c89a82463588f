"""What the bot has to do and keep up unasked."""
