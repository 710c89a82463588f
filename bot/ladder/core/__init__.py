"""What every rule needs: its context, ladders, settings, the calendar, players and the log."""
