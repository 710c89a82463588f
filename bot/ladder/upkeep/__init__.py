"""What the bot keeps up unasked: announcements, panels, tiers and membership."""
