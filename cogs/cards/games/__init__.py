"""All that shows a game: its card and buttons, pings, private lists, and the moderators' view."""
